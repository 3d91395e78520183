"""What the two renderers agree on."""

from tonewright.projects.edits import with_values
from tonewright.projects.settings.project import Project

_LEFT_OUT = (
    "light.rays.strength",
    "light.clouds.cover",
    "birds.count",
    "sky.fog",
    "look.edges.outline",
    "look.edges.highlight",
)


def as_charted(project: Project) -> Project:
    """Without what neither draws from above."""
    return with_values(project, dict.fromkeys(_LEFT_OUT, 0))


def horizon_stretch(project: Project) -> float:
    """The horizon mirrors the land. Round an island, it stretches the strip of sea at the edge instead."""
    return 2.0 * project.terrain.cells if project.terrain.sea else 1.0
