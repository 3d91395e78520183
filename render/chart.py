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
    "look.edges.contact",
)


def as_charted(project: Project) -> Project:
    """Without what neither draws from above."""
    return with_values(project, dict.fromkeys(_LEFT_OUT, 0))
