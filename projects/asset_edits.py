"""Edits to the list of imported files."""

from tonewright.projects.edits import without
from tonewright.projects.paint_edits import without_things
from tonewright.projects.schema import Keys
from tonewright.projects.settings.life import OWN_SPRITES
from tonewright.projects.settings.project import Project


def without_asset(project: Project, keys: Keys) -> Project:
    """Removes the linked file at `keys`, and whatever was placed or painted with it."""
    match keys:
        case ("models", name, _):
            placed = {
                index for index, thing in enumerate(project.things) if (thing.kind, thing.model) == ("model", name)
            }
            species = (("sprites", each, "model") for each, sprite in project.sprites.items() if sprite.model == name)
            return without(without_things(project, placed), keys[:2], *species)
        case ("sprites", name, _) if name in OWN_SPRITES:
            placed = {index for index, thing in enumerate(project.things) if thing.kind == name}
            shares = (("themes", theme, "plants", name) for theme in project.themes)
            return without(without_things(project, placed), keys[:2], ("paint", "layers", f"sprites.{name}"), *shares)
        case ("terrain", "map"):
            return without(project, keys, "terrain.map_materials")
        case ("terrain", "heightmap"):
            return without(project, keys, "terrain.span")
        case ("overlays", _, _):
            return without(project, keys[:2])
        case _:
            return without(project, keys)
