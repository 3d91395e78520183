"""The copies of imported models that stand in a scene."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.things import GLADE, Thing
from tonewright.world.arrays import Array, Bytes, Floats, Ints
from tonewright.world.assets.model import PLACEHOLDER, Model
from tonewright.world.land.grid import Land
from tonewright.world.scene.props import FOOTPRINTS, HEIGHTS
from tonewright.world.scene.transforms import matrices_of

Models = Mapping[str, ModelSettings]
NO_RAMP, FIRST_MODEL_OBJECT = 255, 1000
# Named as the shaders' attributes are. The matrix is for rows of points; the object is the first plus the thing's id.
COPY = np.dtype(
    [
        ("model_matrix", "f4", (3, 3)),
        ("model_root", "f4", 3),
        ("model_ramp", "f4"),
        ("model_outline", "f4"),
        ("model_object", "f4"),
    ]
)
_RAMP_ROWS: dict[str | None, int] = {None: NO_RAMP} | {name: row for row, name in enumerate(RAMP_NAMES)}
_GLADE_CUT, _FRINGE = 0.6, 1.5


def model_for(models: Models, thing: Thing) -> tuple[Model, float]:
    """And its scale. One that cannot be read is a dark lozenge."""
    model, scale, _ = shown_model(models[thing.model])
    return model, scale * thing.size


def shown_model(settings: ModelSettings) -> tuple[Model, float, Floats]:
    """With its metres to a unit, and the point among its vertices that it is placed by."""
    if not settings.file.content:
        return PLACEHOLDER, 1, np.zeros(3)
    whole: Model = settings.file.content
    model = whole.without(settings.hidden)  # which stays where it was in the whole
    return model, settings.scale, model.origin if settings.origin == "file" else model.origin - whole.origin


def prop_extent(models: Models, thing: Thing) -> tuple[float, float]:
    """The radius and the height of anything but a sprite, in metres."""
    across, up, along = thing.stretch
    if thing.kind != "model":
        return FOOTPRINTS[thing.kind] * thing.size * max(across, along), HEIGHTS[thing.kind] * thing.size * up
    model, scale = model_for(models, thing)
    width, height, depth = model.extent.tolist()
    return ((width * across) ** 2 + (depth * along) ** 2) ** 0.5 * 0.42 * scale, height * scale * up


@dataclass(frozen=True, eq=False)
class ModelCopies:
    """The copies of each model lie together, in the order of `models`."""

    models: tuple[Model, ...]  # each once, however many entries name its file
    names: tuple[str, ...]  # for each, the first of those entries
    copies: Array
    owners: Ints  # for each copy, its model's index
    boxes: Floats  # for each copy, its least and greatest corners

    @property
    def ids(self) -> Ints:
        return np.asarray(self.copies["model_object"] - FIRST_MODEL_OBJECT, int)


def model_copies(things: tuple[Thing, ...], ids: tuple[int, ...], models: Models, land: Land) -> ModelCopies:
    shown = {name: shown_model(models[name]) for name in dict.fromkeys(thing.model for thing in things)}
    numbers: dict[Model, tuple[int, str]] = {}
    entries = {
        name: (numbers.setdefault(model, (len(numbers), name))[0], scale, *anchor.tolist())
        for name, (model, scale, anchor) in shown.items()
    }
    rows = np.reshape(
        [(*entries[t.model], t.x, t.z, t.height, _RAMP_ROWS[t.ramp], t.outline) for t in things], (-1, 10)
    )
    owners, scale, anchors, (x, z, lift, ramp, outline) = (
        rows[:, 0].astype(int),
        rows[:, 1],
        rows[:, 2:5],
        rows[:, 5:].T,
    )
    copies = np.zeros(len(things), COPY)
    copies["model_matrix"] = matrices = matrices_of(things) * scale[:, None, None]
    places = np.stack([x, land.surface_at(x, z) + lift, z], 1)
    copies["model_root"] = roots = places - np.einsum("ni,nij->nj", anchors, matrices)
    copies["model_ramp"], copies["model_outline"] = ramp, outline
    copies["model_object"] = np.add(ids, FIRST_MODEL_OBJECT)
    extents = np.reshape([model.extent for model in numbers], (-1, 3))[owners]
    halves = np.einsum("ni,nij->nj", extents / 2, np.abs(matrices))
    middles = roots + matrices[:, 1] * extents[:, 1:2] / 2
    kept = np.flatnonzero(land.contains(x, z))
    kept = kept[np.argsort(owners[kept], kind="stable")]
    boxes = np.stack([middles - halves, middles + halves], 1)
    return ModelCopies(
        tuple(numbers), tuple(name for _, name in numbers.values()), copies[kept], owners[kept], boxes[kept]
    )


def outline_colours(things: tuple[Thing, ...], ids: tuple[int, ...]) -> Bytes:
    """One row of RGBA, by thing's id, and then a clear texel for any beyond."""
    colours = np.zeros((1, max(ids, default=-1) + 2, 4), np.uint8)
    for index, thing in zip(ids, things, strict=True):
        if thing.outline_colour:
            colours[0, index] = tuple(bytes.fromhex(f"{thing.outline_colour[1:]}ff"))
    return colours


def clearings(things: tuple[Thing, ...], models: Models) -> Floats:
    """For each solid thing or glade: its x and z, the radius in which it cuts grass, and by what share."""
    rows = [(t.x, t.z, prop_extent(models, t)[0] * _FRINGE, _GLADE_CUT if t.kind == GLADE else 1) for t in things]
    return np.reshape(rows, (-1, 4))
