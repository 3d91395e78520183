"""The copies of imported models that stand in a scene."""

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Floats
from tonewright.world.assets.model import PLACEHOLDER, Model
from tonewright.world.scene.props import FOOTPRINTS, HEIGHTS


def model_for(project: Project, thing: Thing) -> tuple[Model, float]:
    """And its scale. One that cannot be read is a dark lozenge."""
    settings = project.models[thing.model]
    return (settings.file.content, settings.scale * thing.size) if settings.file.content else (PLACEHOLDER, thing.size)


def prop_extent(project: Project, thing: Thing) -> tuple[float, float]:
    """The radius and the height of anything but a sprite, in metres."""
    if thing.kind != "model":
        return FOOTPRINTS[thing.kind] * thing.size, HEIGHTS[thing.kind] * thing.size
    model, scale = model_for(project, thing)
    return float(np.hypot(*model.extent[::2]) * 0.42 * scale), float(model.extent[1] * scale)


def placement(thing: Thing, scale: float) -> Floats:
    """A matrix for rows of points."""
    cos, sin = np.cos(np.radians(thing.turn)), np.sin(np.radians(thing.turn))
    return np.asarray(np.array([(cos, 0, -sin), (0, 1, 0), (sin, 0, cos)]) * scale)
