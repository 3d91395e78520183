"""What the GL and flat viewports share. They show the renderers' pictures, and draw no scene themselves."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from qtpy.QtCore import QPointF, Qt, QTimer, Signal
from qtpy.QtGui import QPainter
from qtpy.QtWidgets import QWidget

from tonewright.editor.document import Document
from tonewright.editor.playback import Playback
from tonewright.editor.throttling import ThrottledTask
from tonewright.editor.worlds import LIVE, Worlds
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing, Pair, Region, Shot, game_shot
from tonewright.render.drawing import Drawing
from tonewright.shaders.constants import FLAT_VIEWS
from tonewright.world.arrays import Bytes
from tonewright.world.build import World, WorldBuilder

Colour = tuple[int, int, int]
BACKGROUND: Colour = (27, 28, 30)
_MOST_SLACK = 1.35  # a game's frame that whole pixels would leave smaller than this is resized to fit
_MEASURE_MS = 200  # the shortest wait between reading frames back for the panels
_MEASURE_SHARE = 0.08  # of the UI thread's time
_BAKING_SECONDS = 0.03  # for each flat picture in one paint; the rest waits for the next

if TYPE_CHECKING:
    from tonewright.render.flat.renderer import FlatRenderer

    _Widget = QWidget
else:
    _Widget = object  # a class can have only one Qt base, and each kind of viewport brings its own


@dataclass(frozen=True)
class Pane:
    """One picture in the viewport. It is drawn for `place`, and only the part within `shown` is seen."""

    slot: Hashable
    project: Project
    shot: Shot
    place: Region
    shown: Region
    renderer: str = "gl"  # or flat, or their difference


@dataclass(frozen=True)
class DrawnPane:
    pane: Pane
    world: World
    pixels: Callable[[], Bytes]
    is_whole: bool = True


class Viewport(_Widget):
    measured = Signal()  # `samples` and `frame_seconds` are fresh
    view_chosen = Signal()
    has_gl = False

    def set_up(self, document: Document, playback: Playback, worlds: Worlds) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 160)
        self._document, self._playback, self._worlds = document, playback, worlds
        self._shown: dict[Hashable, DrawnPane] = {}
        self._builder = WorldBuilder()  # the two renderers share it
        self.view = "final"
        self.chosen_renderer = "gl" if self.has_gl else "flat"
        self.layer: str | None = None
        self.spotlight: Colour | None = None
        self.arrange: Callable[[], list[Pane]] = lambda: [self.whole_pane()]
        self.preview: Callable[[], Project | None] = lambda: None  # drawn in place of the live project
        self.overlays: list[Callable[[QPainter], None]] = []
        self.samples: dict[Hashable, Bytes] = {}  # one pixel for each texel on screen, by slot
        self.sampled_seed: int | None = None  # of the world in the live sample
        self.frame_seconds = 0.0
        self._measuring = ThrottledTask(self, self._measure, _MEASURE_MS, lambda: _MEASURE_SHARE)
        for signal in (document.changed, worlds.ready, self.view_chosen):
            signal.connect(self.update)
        playback.moved.connect(self._follow_clock)

    @cached_property
    def flat(self) -> "FlatRenderer":
        from tonewright.render.flat.renderer import FlatRenderer  # late, to keep the launch quick

        return FlatRenderer(self._builder)

    def _follow_clock(self) -> None:
        if self._shown:  # empty frames would only hold up the first world
            self.update()

    @property
    def pixel_size(self) -> Pair:
        size = self.size() * self.devicePixelRatioF()
        return size.width(), size.height()

    @property
    def can_draw(self) -> bool:
        """For thumbnails and exports, even while a page covers it."""
        return self.window().isVisible()

    @property
    def is_whole(self) -> bool:
        return all(each.is_whole for each in self._shown.values())

    def shot(self) -> Shot:
        """Of the game's frame, if the project fixes one."""
        return game_shot(self._document.project, self.filling_shot())

    def filling_shot(self) -> Shot:
        return Shot(
            self.pixel_size,
            self._playback.time,
            view="final" if self._document.project.source.picture else self.view,
            layer=self.layer,
            from_above=self.chosen_renderer != "gl",
        )

    def whole_pane(self) -> Pane:
        shot, (width, height) = self.shot(), self.pixel_size
        fit, size = min(width / shot.size[0], height / shot.size[1]), shot.size
        if not 1 <= fit < _MOST_SLACK:
            size = round(size[0] * fit), round(size[1] * fit)
        place = Region(((width - size[0]) // 2, (height - size[1]) // 2), size)
        return Pane(LIVE, self._document.project, shot, place, place.within(self.pixel_size), self.renderer_in_use)

    @property
    def renderer_in_use(self) -> str:
        return "flat" if self._document.project.source.picture else self.chosen_renderer

    def framing(self) -> Framing:
        """Of the first pane. A game's frame is carried on to the widget's edges, so their pixels agree."""
        pane = self.arrange()[0]
        return Framing.of(pane.project, self._carried_on(pane))

    def _carried_on(self, pane: Pane) -> Shot:
        is_game = pane.project.output.game and pane.place == self.whole_pane().place
        width, height = (round(side / self.magnification) for side in self.pixel_size)
        return replace(pane.shot, size=(width, height)) if is_game else pane.shot

    @property
    def magnification(self) -> float:
        """Of the first pane, which may be resized to fit."""
        pane = self.arrange()[0]
        return pane.place.size[0] / pane.shot.size[0]

    def to_pixels(self, position: QPointF) -> QPointF:
        """Of the first pane's picture."""
        return position * self.pixel_ratio

    @property
    def pixel_ratio(self) -> float:
        return self.devicePixelRatioF() / self.magnification

    def set_view(self, view: str) -> None:
        self.view = view
        if view not in FLAT_VIEWS:
            self.chosen_renderer = "gl"
        self.view_chosen.emit()

    def choose_renderer(self, renderer: str) -> None:
        self.chosen_renderer = renderer
        self.view = "final"
        self.view_chosen.emit()

    @contextmanager
    def renderer(self) -> Iterator[Drawing]:
        """Gives the viewport's renderer to exports and thumbnails, which must not create a second GL context."""
        yield self.flat

    def object_at(self, position: QPointF) -> int:
        pane = self.whole_pane()
        pixel = self.to_pixels(position)
        world = self._worlds.newest(pane.project)
        with self.renderer() as renderer:
            found = (
                renderer.object_at(pane.project, self._carried_on(pane), world, (int(pixel.x()), int(pixel.y())))
                if world
                else 0
            )
            renderer.forget()
        return found

    def _draw(self, pane: Pane, world: World) -> DrawnPane:
        pixels, is_whole = self.flat.draw(pane.project, pane.shot, world, pane.slot, _BAKING_SECONDS)
        return DrawnPane(pane, world, lambda: pixels, is_whole)

    def _forget(self, slot: Hashable) -> None:
        self.flat.forget(slot)

    def _refresh(self) -> bool:
        """Redraws the panes whose inputs changed, and returns whether any did. Moving an overlay redraws none."""
        panes = self.arrange()
        drew = False
        for slot in self._shown.keys() - {pane.slot for pane in panes}:
            del self._shown[slot]
            self._forget(slot)
            self._measuring.schedule()
            if slot != LIVE:
                self._worlds.forget(slot)
        for pane in panes:
            last = self._shown.get(pane.slot)
            world = self._worlds.newest(pane.project, pane.slot)
            if pane.slot == LIVE and (preview := self.preview()):
                pane = replace(pane, project=preview)
            if (
                last
                and last.is_whole
                and last.world is world
                and replace(last.pane, shown=pane.shown, place=pane.place) == pane
            ):
                self._shown[pane.slot] = replace(last, pane=pane)
            elif world:
                self._shown[pane.slot], drew = self._draw(pane, world), True
        if drew:
            self._measuring.schedule()
        if not self.is_whole:
            QTimer.singleShot(0, self, self.update)
        return drew

    def _draw_overlays(self, painter: QPainter) -> None:
        for overlay in self.overlays:
            painter.save()
            overlay(painter)
            painter.restore()

    def _measure(self) -> None:
        with self.renderer():
            self.samples = {}
            for slot, shown in self._shown.items():
                is_print = shown.pane.project.look.traits.has_halftone  # its dots are finer than its texels
                scale = 1 if is_print else Framing.of(shown.pane.project, shown.pane.shot).scale
                self.samples[slot] = np.ascontiguousarray(shown.pixels()[::scale, ::scale])
                if slot == LIVE:
                    self.sampled_seed = shown.world.blueprint.seed
        self.measured.emit()

    def release(self) -> None:
        self._measuring.stop()
        self._shown.clear()
        self.samples = {}
