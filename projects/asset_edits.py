"""Edits to the list of imported files."""

from collections.abc import Set

from tonewright.projects.edits import with_values, without
from tonewright.projects.paint_edits import without_things
from tonewright.projects.schema import Keys
from tonewright.projects.settings.life import OWN_SPRITES
from tonewright.projects.settings.project import Project


def without_models(project: Project, names: Set[str]) -> Project:
    """With their copies, carried or placed, and their sheets. Species that they stood in for are sprites again."""
    carriers = {
        ("things", str(index), "attachments"): [held for held in thing.attachments if held.model not in names]
        for index, thing in enumerate(project.things)
        if any(held.model in names for held in thing.attachments)
    }
    placed = {index for index, thing in enumerate(project.things) if thing.kind == "model" and thing.model in names}
    uses: list[Keys] = [("sprites", name, "model") for name, sprite in project.sprites.items() if sprite.model in names]
    uses += [("export", "sheets", name) for name, setup in project.export.sheets.items() if setup.subject in names]
    if project.export.sheet.subject in names:
        uses += [("export", "sheet", "subject")]
        uses += [("export", "sheet_details", name) for name in ("clips", "cuts", "hidden", "bones")]
    project = without_things(with_values(project, carriers), placed)
    return without(project, *(("models", name) for name in names), *uses)


def without_asset(project: Project, keys: Keys) -> Project:
    """Removes the linked file at `keys`, and whatever was placed or painted with it."""
    match keys:
        case ("models", name, _):
            return without_models(project, {name})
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
