"""The tables that both renderers draw from."""

from tonewright.projects.settings.life import MAX_DENSITY, SpriteSettings
from tonewright.projects.settings.project import Project
from tonewright.world.atlas import Atlas, pack_atlas
from tonewright.world.colouring import Colouring, colouring_of
from tonewright.world.species import Filling, filling
from tonewright.world.sprites import project_sprites
from tonewright.world.stages import Stages


def build_atlas(sprites: dict[str, SpriteSettings]) -> Atlas:
    return pack_atlas(project_sprites(sprites))


def scene_tables(project: Project, stages: Stages) -> tuple[Colouring, Atlas, Filling]:
    scatter, plants = project.scatter, [theme.plants for theme in project.themes_shown]
    densest = (
        MAX_DENSITY if project.paint.weight_of("scatter.density") else scatter.density,
        scatter.rocks,
        scatter.animals,
    )
    return (
        colouring_of(project, stages),
        stages.run(build_atlas, project.sprites),
        stages.run(filling, plants, project.sprites, densest),
    )
