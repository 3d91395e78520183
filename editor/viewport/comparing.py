"""Splits the viewport: into tiles, or by a wipe between a pinned state and the live one."""

from dataclasses import replace

from qtpy.QtCore import QObject, QPointF, QRectF, Qt, Signal
from qtpy.QtGui import QColor, QPainter, QPen, QPolygonF

from tonewright.editor.document import Document
from tonewright.editor.style import ACCENT, TEXT, WELL
from tonewright.editor.tools.base import PointerEvent, Tool, draw_line
from tonewright.editor.viewport.base import Pane, Viewport
from tonewright.editor.worlds import LIVE
from tonewright.projects.comparison import VARIANT
from tonewright.projects.differences import as_stored, differences
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project
from tonewright.projects.variants import with_changes
from tonewright.render.camera import natural_scale
from tonewright.render.tiles import Tile, comparison_tiles
from tonewright.world.cache import Cache

PINNED = "pinned"
_GRIP = 7
_UNPINNED = ("camera", "compare", "variants", "export", "output")


def draw_label(painter: QPainter, corner: QPointF, text: str, room: float, is_current: bool = False) -> None:
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room) - 14)
    box = QRectF(corner.x(), corner.y(), metrics.horizontalAdvance(text) + 14, metrics.height() + 6)
    painter.fillRect(box, QColor(ACCENT if is_current else WELL))
    painter.setPen(QColor(WELL if is_current else TEXT))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


class Divider(Tool):
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self.share = 0.5
        self.labels: tuple[str, str] | None = None  # with none, there is no divider

    def is_under(self, event: PointerEvent) -> bool:
        return bool(self.labels) and abs(event.position.x() - self.share * self._viewport.width()) <= _GRIP

    def press(self, event: PointerEvent) -> bool:
        return self.is_under(event)

    def drag(self, event: PointerEvent) -> None:
        self.share = min(max(event.position.x() / self._viewport.width(), 0.005), 0.995)
        self._viewport.update()

    def split(self, left: Pane, right: Pane) -> list[Pane]:
        """Splits the view at the divider. The right pane comes first, since tools act on the first pane."""
        width, height = self._viewport.pixel_size
        edge = round(self.share * width)
        return [
            replace(right, shown=right.shown.within((width - edge, height), (edge, 0))),
            replace(left, shown=left.shown.within((edge, height))),
        ]

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        if self.labels:
            width, height = self._viewport.width(), self._viewport.height()
            x = self.share * width
            left, right = self.labels
            draw_label(painter, QPointF(0, 0), left, width / 2)
            draw_label(painter, QPointF(width - painter.fontMetrics().horizontalAdvance(right) - 14, 0), right, width)
            draw_line(painter, QPolygonF([QPointF(x, 0), QPointF(x, height)]), width=1)
            painter.setBrush(QColor(WELL))
            painter.drawRoundedRect(QRectF(x - 5, height / 2 - 16, 10, 32), 4, 4)


class Comparing(QObject):
    changed = Signal()

    def __init__(self, document: Document, viewport: Viewport) -> None:
        super().__init__(document)
        self._document, self._viewport = document, viewport
        self.is_tiled = self.is_wiping = False
        self.pinned: Project | None = None
        self.divider = Divider(viewport)
        self._tiles: list[Tile] = []
        self._tiled_from: object = None
        self._cache, self._warn = Cache(), document.refused.emit
        document.replaced.connect(self._recall_pin)
        viewport.view_chosen.connect(self._label_divider)
        viewport.arrange = self._panes
        viewport.overlays.append(self._draw)
        self.changed.connect(viewport.update)

    def _show(self, is_tiled: bool, is_wiping: bool) -> None:
        self.is_tiled, self.is_wiping = is_tiled, is_wiping
        if (is_tiled or is_wiping) and self._viewport.chosen_renderer == "split":
            self._viewport.choose_renderer("gl")
        self._label_divider()
        self.changed.emit()

    def _label_divider(self) -> None:
        is_split = self._viewport.chosen_renderer == "split"
        if is_split and (self.is_tiled or self.is_wiping):
            self._show(False, False)
        self.divider.labels = ("OpenGL", "Flat") if is_split else ("A  pinned", "B  live") if self.is_wiping else None

    def set_tiled(self, is_tiled: bool) -> None:
        self._show(is_tiled, self.is_wiping and not is_tiled)

    def set_wiping(self, is_wiping: bool) -> None:
        self.pinned = self.pinned or self._document.project
        self._show(self.is_tiled and not is_wiping, is_wiping)

    def pin(self) -> None:
        self.pinned = self._document.project
        self._document.history.resetClean()  # it is saved with the project
        self.set_wiping(True)

    def with_pin(self, project: Project) -> Project:
        """For saving."""
        if self.pinned is None:
            return project
        changes = {keys: value for keys, value in differences(project, self.pinned).items() if keys[0] not in _UNPINNED}
        return with_value(project, "compare.pinned", as_stored(self.pinned, changes))

    def _recall_pin(self) -> None:
        """A project with no pin of its own can be compared with the last one's."""
        project = self._document.stored
        if project.compare.pinned is not None:
            self.pinned = self._document.linker.linked(with_changes(project, project.compare.pinned)[0])

    def _pinned_as_seen(self) -> Project:
        live = self._document.project
        return (self.pinned or live).model_copy(update={key: getattr(live, key) for key in _UNPINNED})

    def swap(self) -> None:
        """Makes A the live state, and pins what was live."""
        pinned = self._pinned_as_seen()
        before, self.pinned = self.pinned, self._document.project
        if not self._document.apply(pinned, "Swap A and B"):
            self.pinned = before
        self.changed.emit()

    @property
    def compared(self) -> Project:
        """Variants start from the base, and anything else from the variant on show."""
        stored = self._document.stored
        return stored if VARIANT in (stored.compare.vary, stored.compare.rows) else self._document.project

    def tiles(self) -> list[Tile]:
        project, shot = self.compared, self._viewport.filling_shot()
        if self._tiled_from != (source := (project, replace(shot, time=0))):
            self._tiled_from = source
            self._tiles = []
            try:
                self._tiles = comparison_tiles(*source, self._cache, self._warn)
            except TonewrightError as error:
                self._document.refused.emit(f"Cannot compare: {error}")
        return [replace(tile, shot=replace(tile.shot, time=shot.time)) for tile in self._tiles]

    def _panes(self) -> list[Pane]:
        live = self._viewport.whole_pane()
        if live.renderer == "split":
            return self.divider.split(replace(live, slot="gl side", renderer="gl"), replace(live, renderer="flat"))
        if self.is_wiping:
            aligned = replace(live.shot, scale=live.shot.scale or natural_scale(live.project.look, live.shot.size[1]))
            return self.divider.split(replace(live, slot=PINNED, project=self._pinned_as_seen(), shot=aligned), live)
        tiles = self.tiles() if self.is_tiled else []
        current = next((tile for tile in tiles if tile.case.project == live.project), None)
        return [
            Pane(
                LIVE if tile is current else index,
                tile.case.project,
                tile.shot,
                tile.place,
                tile.place,
                live.renderer,
            )
            for index, tile in enumerate(tiles)
        ] or [live]

    def tile_box(self, tile: Tile) -> QRectF:
        left, bottom = tile.place.offset
        width, height = tile.place.size
        ratio = self._viewport.devicePixelRatioF()
        top = self._viewport.pixel_size[1] - bottom - height
        return QRectF(left / ratio, top / ratio, width / ratio, height / ratio)

    def adopt(self, position: QPointF) -> None:
        for tile in self.tiles() if self.is_tiled else []:
            if self.tile_box(tile).contains(position):
                if tile.case.variant is not None:
                    self._document.show_variant(tile.case.variant)
                self._document.apply(tile.case.project, f"Adopt {tile.case.label}")

    def _draw(self, painter: QPainter) -> None:
        self.divider.draw(painter, None)
        for tile in self.tiles() if self.is_tiled else []:
            box = self.tile_box(tile)
            is_current = tile.case.project == self._document.project
            draw_label(painter, box.topLeft(), tile.case.label, box.width(), is_current)
            if is_current:
                painter.setPen(QPen(QColor(ACCENT), 2))
                painter.drawRect(box.adjusted(1, 1, -1, -1))
