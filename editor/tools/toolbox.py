"""The selected tool, and the options of each tool."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from qtpy.QtCore import QObject, QPointF, Signal

from tonewright.editor.document import Document
from tonewright.editor.tools.base import ViewMapping
from tonewright.editor.tools.building.picking import as_seen
from tonewright.editor.viewport.base import Viewport
from tonewright.editor.worlds import Worlds
from tonewright.projects.schema import describe
from tonewright.projects.validation import checked
from tonewright.world.arrays import Ints
from tonewright.world.brushes.brush import TOOL_NAMES, Brush
from tonewright.world.land.grid import Land
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.raycast import Hit, first_hit


@dataclass(frozen=True)
class ToolKind:
    label: str
    icon: str
    key: str
    help: str
    options: tuple[str, ...] = ()
    starts_group: bool = False


@dataclass(frozen=True)
class Building:
    """The options that Place, Select and Repeat share."""

    handles: str = "move"  # or turn, or scale
    snaps_to_grid: bool = False
    grid_size: float = 1.0  # metres
    snaps_angle: bool = True
    angle_size: float = 15.0  # degrees
    spacing: float = 0.0  # metres between repeats; 0 lays them end to end
    turn: float = 0.0  # of what Place puts down

    @property
    def grid(self) -> float:
        return self.grid_size * self.snaps_to_grid

    @property
    def angle(self) -> float:
        return self.angle_size * self.snaps_angle


@dataclass(frozen=True)
class Variety:
    """What Place leaves to chance."""

    turn: bool = False
    size: bool = False


BUILDING_TOOLS = ("place", "select", "repeat")
_ROUND = ("size", "strength", "softness")
TOOLS = {
    "pan": ToolKind(
        "Pan", "hand-back-right-outline", "H", "Drag to move the view, or an overlay. To paint, choose a brush."
    ),
    "raise": ToolKind(
        "Raise", "arrow-collapse-up", "R", "Adds up to four levels a stroke. Shift lowers.", _ROUND, True
    ),
    "lower": ToolKind("Lower", "arrow-collapse-down", "L", "Digs up to four levels a stroke. Shift raises.", _ROUND),
    "flatten": ToolKind("Flatten", "minus", "F", "Levels the land. Ctrl+click picks the level.", (*_ROUND, "level")),
    "smooth": ToolKind("Smooth", "blur", "M", "Spreads cliffs into even steps. Shift flattens.", ("size", "strength")),
    "river": ToolKind("River", "waves", "V", "Draw from the source, downstream. Shift drains.", ("size",), True),
    "flood": ToolKind("Flood", "water-plus-outline", "O", "Sinks a pond, or widens water. Shift drains.", ("size",)),
    "drain": ToolKind("Drain", "water-off-outline", "N", "Leaves a dry bed. Shift floods.", ("size",)),
    "material": ToolKind(
        "Lay a material", "texture-box", "I", "Shift lifts it again; Ctrl+click picks one.", ("material", "size"), True
    ),
    "fill": ToolKind("Fill", "format-color-fill", "J", "Replaces the patch of ground that you click.", ("material",)),
    "road": ToolKind(
        "Road", "road-variant", "Y", "Drag from one end to the other. It finds the easiest way.", ("material", "size")
    ),
    "scatter": ToolKind(
        "Scatter", "forest", "C", "Shift erases; Ctrl+click picks a sprite.", (*_ROUND, "sprite"), True
    ),
    "erase": ToolKind(
        "Erase", "axe", "X", "Removes sprites, or one model. Shift restores; Ctrl+click picks.", (*_ROUND, "sprite")
    ),
    "place": ToolKind(
        "Place",
        "map-marker-plus-outline",
        "P",
        "Click to put one down. Comma and full stop turn it; Shift flips a sprite; Ctrl+click picks.",
        ("kind",),
        True,
    ),
    "select": ToolKind(
        "Select",
        "cursor-default-outline",
        "T",
        "Click or drag a box; Shift adds. Drag a thing to carry it; Ctrl copies, and Shift keeps its level.",
    ),
    "repeat": ToolKind(
        "Repeat along a line", "dots-horizontal", "D", "Click where the row of the selection should end."
    ),
    "swatch": ToolKind("Swatch", "eyedropper", "Z", "Click a model to pick a swatch. Shift adds a copy."),
    "path": ToolKind(
        "Draw a path",
        "vector-polyline",
        "G",
        "For the selected model or sprite, or else a new sprite. End at the start to go round.",
        ("sprite",),
    ),
    "walk": ToolKind(
        "Walk", "walk", "K", "W, A, S and D walk the selected model, or a figure. Shift runs. Scrub to replay the walk."
    ),
    "setting": ToolKind(
        "Paint a setting", "brush", "B", "Shift inverts; Ctrl+click picks the value.", (*_ROUND, "parameter"), True
    ),
    "rub_out": ToolKind("Rub out", "eraser", "U", "Removes paint from every layer that shows.", _ROUND),
}
_STARTING: dict[str, dict[str, object]] = {
    "raise": {"strength": 0.25},
    "lower": {"strength": 0.25},
    "flatten": {"softness": 0.2},
    "smooth": {"strength": 0.5},
    "river": {"size": 5, "softness": 0.3},
    "flood": {"softness": 0.2},
    "drain": {"softness": 0.2},
    "scatter": {"strength": 0.6, "sprite": "oak"},
    "material": {"size": 4, "softness": 0},
    "road": {"size": 2.6},
    "path": {"sprite": "duck"},
    "setting": {"size": 14, "softness": 0.6},
}
_SIZE_STEP = 1.2
WORLD_IS_HIDDEN = "World tools are off while a picture is the source. Print ▸ Source ▸ World goes back."


class Toolbox(QObject):
    changed = Signal()
    chosen = Signal()
    selection_moved = Signal()
    overlay_picked = Signal(int)
    swatch_picked = Signal(str, str)  # a pack, and one of its swatches

    def __init__(self, document: Document, viewport: Viewport, worlds: Worlds) -> None:
        super().__init__(document)
        self.document, self.viewport, self.worlds = document, viewport, worlds
        self.tool = "pan"
        self.kind = "oak"  # what Place puts down
        self.building = Building()
        self.hover: QPointF | None = None  # where the pointer is, while it is over the viewport
        self._varieties = {True: Variety(), False: Variety(turn=True)}  # for models, and for the rest
        self._selection: tuple[int, ...] = ()
        self._indices: Ints = np.zeros(0, int)
        self._layout: Layout | None = None
        self._brushes = {
            name: checked(Brush, {"tool": name if name in TOOL_NAMES else "scatter", **_STARTING.get(name, {})})
            for name in TOOLS
        }
        self.changed.connect(viewport.update)
        self.selection_moved.connect(viewport.update)
        document.replaced.connect(lambda: self.select(None))
        document.replaced.connect(lambda: self.set_building(turn=0.0))
        document.changed.connect(self._leave_hidden_world)

    @property
    def shows_world(self) -> bool:
        return self.document.project.source.picture is None

    def _leave_hidden_world(self) -> None:
        if not self.shows_world:
            self.select(None)
            if self.tool != "pan":
                self.choose("pan")

    @property
    def brush(self) -> Brush:
        return self._brushes[self.tool]

    def choose(self, tool: str) -> None:
        if tool != "pan" and not self.shows_world:
            self.document.refused.emit(WORLD_IS_HIDDEN)
            tool = "pan"
        self.tool = tool
        self.chosen.emit()
        self.changed.emit()

    def set(self, **options: object) -> None:
        self._brushes[self.tool] = checked(Brush, {**dict(self.brush), **options})
        self.changed.emit()

    def set_material(self, material: str) -> None:
        """Sets the material of every tool that has one, and switches to such a tool if needed."""
        for name in (name for name, kind in TOOLS.items() if "material" in kind.options):
            self._brushes[name] = checked(Brush, {**dict(self._brushes[name]), "material": material})
        if "material" not in TOOLS[self.tool].options:
            self.choose("material")
        self.changed.emit()

    def set_kind(self, kind: str) -> None:
        self.kind = kind
        self.changed.emit()

    def set_building(self, **options: Any) -> None:
        self.building = replace(self.building, **options)
        self.changed.emit()

    def variety(self, is_model: bool | None = None) -> Variety:
        """By default, for what Place holds."""
        return self._varieties[self.kind.startswith("model:") if is_model is None else is_model]

    def set_variety(self, **options: bool) -> None:
        self._varieties[self.kind.startswith("model:")] = replace(self.variety(), **options)
        self.changed.emit()

    def resize(self, steps: int) -> None:
        spec = describe(("size",), Brush)
        self.set(size=min(max(round(self.brush.size * _SIZE_STEP**steps, 1), spec.low or 0), spec.high or 0))

    @property
    def selection(self) -> tuple[int, ...]:
        """Indices into the placed things, in the order that they were chosen."""
        count = len(self.document.project.things)
        if self._indices.max(initial=-1) < count:
            return self._selection
        return tuple(self._indices[self._indices < count].tolist())

    def free_selection(self, layout: Layout) -> Ints:
        """Without what is locked or hidden, which the outliner can select."""
        indices = self._indices[self._indices < len(layout.things)]
        return np.asarray(indices[layout.is_free[indices] & self.document.project.show_things])

    @property
    def selected(self) -> int | None:
        """The one chosen last."""
        return selection[-1] if (selection := self.selection) else None

    def select(self, index: int | None) -> None:
        self.select_many(() if index is None else (index,))

    def select_many(self, indices: Iterable[int]) -> None:
        if (selection := tuple(dict.fromkeys(indices))) != self._selection:
            self._selection, self._indices = selection, np.array(selection, int)
            self.selection_moved.emit()

    def view_mapping(self) -> ViewMapping | None:
        world = self.worlds.newest(self.document.project)
        return ViewMapping(self.viewport.framing(), world.land, self.viewport.pixel_ratio) if world else None

    def layout(self, land: Land) -> Layout:
        """Of every placed thing."""
        project = self.document.project
        self._layout = self._layout.updated(project, land) if self._layout else Layout.of(project, land)
        return self._layout

    def hit_under(self, position: QPointF) -> Hit | None:
        """The model, prop or land that is seen at a position in the viewport, locked or not."""
        if (mapping := self.view_mapping()) is None:
            return None
        layout = as_seen(self.document.project, self.layout(mapping.land), mapping)
        return first_hit(layout, mapping.ray(position), layout.is_shown & self.document.project.show_things)
