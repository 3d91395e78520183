"""The copies of imported models that stand in a scene."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.things import GLADE, Thing
from tonewright.world.arrays import Array, Bytes, Floats, Ints, joined
from tonewright.world.assets.model import PLACEHOLDER, Model
from tonewright.world.land.grid import Land
from tonewright.world.scene.props import FOOTPRINTS, HEIGHTS
from tonewright.world.scene.transforms import matrices_of

Models = Mapping[str, ModelSettings]
FIRST_MODEL_OBJECT = 1000
# Named as the shaders' attributes are. The matrix is for rows of points; the object is the first plus the thing's id.
COPY = np.dtype(
    [
        ("model_matrix", "f4", (3, 3)),
        ("model_root", "f4", 3),
        ("model_ramp", "f4"),
        ("model_style", "f4", 3),
        ("model_outline", "f4"),
        ("model_object", "f4"),
    ]
)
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
class Copies:
    """Some copies, of any of the project's models."""

    entries: Ints  # for each, its model's place in the catalogue
    rows: Array  # of `COPY`
    boxes: Floats  # for each, its least and greatest corners

    def only(self, chosen: Ints) -> "Copies":
        return Copies(self.entries[chosen], self.rows.take(chosen), self.boxes.take(chosen, 0))


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The project's models as they are shown, in its order."""

    numbers: dict[str | None, int]
    models: tuple[Model, ...]
    scales: Floats
    anchors: Floats
    extents: Floats

    @classmethod
    def of(cls, models: Models) -> "Catalogue":
        shown = [shown_model(settings) for settings in models.values()]
        return cls(
            numbers={name: number for number, name in enumerate(models)},
            models=tuple(model for model, _, _ in shown),
            scales=np.array([scale for _, scale, _ in shown]),
            anchors=np.reshape([anchor for _, _, anchor in shown], (-1, 3)),
            extents=np.reshape([model.extent for model, _, _ in shown], (-1, 3)),
        )

    def copies(self, entries: Ints, matrices: Floats, places: Floats, ids: Ints) -> Copies:
        """With their own outlines; `styled` colours them. The matrices leave out each model's scale."""
        rows, matrices = np.zeros(len(entries), COPY), matrices * self.scales[entries, None, None]
        roots, extents = places - np.einsum("ni,nij->nj", self.anchors[entries], matrices), self.extents[entries]
        rows["model_matrix"], rows["model_root"], rows["model_object"] = matrices, roots, ids + FIRST_MODEL_OBJECT
        rows["model_outline"] = 1
        halves = np.einsum("ni,nij->nj", extents / 2, np.abs(matrices))
        middles = roots + matrices[:, 1] * extents[:, 1:2] / 2
        return Copies(entries, rows, np.stack([middles - halves, middles + halves], 1))


def placed_copies(things: tuple[Thing, ...], ids: tuple[int, ...], catalogue: Catalogue, land: Land) -> Copies:
    rows = [(catalogue.numbers[t.model], t.x, t.z, t.height, t.outline) for t in things]
    entries, x, z, lift, outline = np.reshape(rows, (-1, 5)).T
    places = np.stack([x, land.surface_at(x, z) + lift, z], 1)
    copies = catalogue.copies(entries.astype(int), matrices_of(things), places, np.array(ids, int))
    copies.rows["model_outline"] = outline
    return copies.only(np.flatnonzero(land.contains(x, z)))


@dataclass(frozen=True, eq=False)
class ModelCopies:
    """The copies of each model lie together, in the order of `models`."""

    models: tuple[Model, ...]  # each once, however many entries name its file
    names: tuple[str, ...]  # for each, the first of those entries that is used
    copies: Array
    owners: Ints  # for each copy, its model's index
    boxes: Floats  # for each copy, its least and greatest corners
    entries: Ints  # for each copy, its entry's place among the project's models

    @property
    def ids(self) -> Ints:
        """Those of things. A scattered copy's is `MAX_THINGS` or more, and not only its own."""
        return self.ids_of(self.copies)

    @staticmethod
    def ids_of(rows: Array) -> Ints:
        return np.asarray(rows["model_object"] - FIRST_MODEL_OBJECT, int)


def model_copies(parts: tuple[Copies, ...], catalogue: Catalogue) -> ModelCopies:
    entries = np.concatenate([np.empty(0, int), *(part.entries for part in parts)])
    rows = joined([part.rows for part in parts], COPY)
    boxes = np.concatenate([np.empty((0, 2, 3)), *(part.boxes for part in parts)])
    names, used = [*map(str, catalogue.numbers)], np.flatnonzero(np.bincount(entries))
    found, numbers = dict[Model, tuple[int, str]](), np.zeros(len(names), np.uint16)
    numbers[used] = [found.setdefault(catalogue.models[n], (len(found), names[n]))[0] for n in used.tolist()]
    ordered = Copies(entries, rows, boxes).only(np.argsort(numbers[entries], kind="stable"))
    owners, first_names = numbers[ordered.entries].astype(int), tuple(name for _, name in found.values())
    return ModelCopies(tuple(found), first_names, ordered.rows, owners, ordered.boxes, ordered.entries)


def own_outlines(things: tuple[Thing, ...], ids: tuple[int, ...]) -> tuple[tuple[int, str], ...]:
    return tuple((index, t.outline_colour) for index, t in zip(ids, things, strict=True) if t.outline_colour)


def outline_colours(pages: tuple[tuple[tuple[int, str], ...], ...]) -> Bytes:
    """One row of RGBA, by thing's id, and then a clear texel for any beyond."""
    chosen = dict(chain.from_iterable(pages))
    colours = np.zeros((1, max(chosen, default=-1) + 2, 4), np.uint8)
    for index, colour in chosen.items():
        colours[0, index] = tuple(bytes.fromhex(f"{colour[1:]}ff"))
    return colours


def clearings(things: tuple[Thing, ...], models: Models) -> Floats:
    """For each solid thing or glade: its x and z, the radius in which it cuts grass, and by what share."""
    rows = [(t.x, t.z, prop_extent(models, t)[0] * _FRINGE, _GLADE_CUT if t.kind == GLADE else 1) for t in things]
    return np.reshape(rows, (-1, 4))
