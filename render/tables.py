"""The tables that both renderers draw from."""

from tonewright.projects.settings.life import MAX_DENSITY, SpriteSettings
from tonewright.projects.settings.project import Project
from tonewright.world.cache import Cache
from tonewright.world.colour.colouring import Colouring, colouring_of
from tonewright.world.sprites.art import project_sprites
from tonewright.world.sprites.atlas import Atlas, pack_atlas
from tonewright.world.sprites.species import SpeciesTable, filling


def build_atlas(sprites: dict[str, SpriteSettings]) -> Atlas:
    return pack_atlas(project_sprites(sprites))


def scene_tables(project: Project, cache: Cache) -> tuple[Colouring, Atlas, SpeciesTable]:
    scatter, plants = project.scatter, [theme.plants for theme in project.themes_shown]
    densest = (
        MAX_DENSITY if project.paint.weight_of("scatter.density") else scatter.density,
        scatter.rocks,
        scatter.animals,
    )
    return (
        colouring_of(project, cache),
        cache.run(build_atlas, project.sprites),
        cache.run(filling, plants, project.sprites, densest),
    )
