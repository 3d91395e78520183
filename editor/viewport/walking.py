"""Walk mode. The keys record a timed path, so that a frame is still a pure function of time."""

import numpy as np
from qtpy.QtCore import QEvent, QObject, Qt
from qtpy.QtGui import QKeyEvent

from tonewright.editor.characters import setting_off
from tonewright.editor.playback import Playback
from tonewright.editor.tools.paths import FIGURE, walked
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.projects.limits import MAX_PATH_POINTS
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Floats
from tonewright.world.clock import Clock
from tonewright.world.land.grid import Land
from tonewright.world.life.routes import place_at

_KEYS = {Qt.Key.Key_W: (0, 1), Qt.Key.Key_S: (0, -1), Qt.Key.Key_A: (-1, 0), Qt.Key.Key_D: (1, 0)}
_PACE = 3.5  # metres a second; a model goes at its own speed, which suits its clip
_RUN = 2.2  # the factor on that with Shift held
_LONGEST_STEP = 0.3  # seconds; a longer jump in time comes from scrubbing
_TURN = 0.08  # seconds that a model spends turning, on each side of a corner


class Walking(QObject):
    def __init__(self, toolbox: Toolbox, playback: Playback) -> None:
        super().__init__(toolbox)
        self._toolbox, self._document, self._playback = toolbox, toolbox.document, playback
        self._held: set[int] = set()
        self._runs = False
        self._gesture: object = None
        self._last = self._corner = 0.0
        self._heading: tuple[float, ...] = ()
        toolbox.viewport.installEventFilter(self)
        toolbox.chosen.connect(self._begin)
        playback.moved.connect(self._advance)

    def _land(self) -> Land | None:
        world = self._toolbox.worlds.newest(self._document.project)
        return world.land if world else None

    def _begin(self) -> None:
        """Finds or makes the figure, and looks at it."""
        self._held.clear()
        mapping = self._toolbox.view_mapping()
        viewport = self._toolbox.viewport
        if self._toolbox.tool != "walk" or mapping is None:
            return
        self._gesture = object()
        if walked(self._toolbox) is None:
            middle = mapping.ground_under(viewport.rect().center().toPointF())[::2]
            x, z = mapping.land.clamped(middle).round(2)
            self._document.edit(
                {"things": [*self._document.project.things, Thing(kind=FIGURE, x=x, z=z)]}, "Walk", self._gesture
            )
        self._step(np.zeros(2), 0)
        viewport.setFocus()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._held.clear()
        if self._toolbox.tool != "walk" or not isinstance(event, QKeyEvent):
            return False
        is_plain = event.modifiers() in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier)
        if event.type() == QEvent.Type.ShortcutOverride and event.key() in _KEYS and is_plain:
            event.accept()  # or they would choose the building tools
            return True
        if event.isAutoRepeat():
            return False
        self._runs = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in _KEYS and event.type() == QEvent.Type.KeyPress:
            self._held.add(event.key())
            self._last = self._playback.time
            self._playback.set_playing(True)
        elif event.type() == QEvent.Type.KeyRelease:
            self._held.discard(event.key())
        return False

    def _advance(self) -> None:
        elapsed = self._playback.time - self._last
        self._last = self._playback.time
        across, ahead = np.sum([(0, 0), *(_KEYS[Qt.Key(key)] for key in self._held)], 0)
        if (across or ahead) and elapsed > 0:
            x, _, z = self._toolbox.viewport.framing().axes[0]
            direction = (across * np.array([x, z]) + ahead * np.array([z, -x])) / np.hypot(across, ahead)
            self._step(direction * (_RUN if self._runs else 1), min(elapsed, _LONGEST_STEP))
        else:
            self._heading = ()

    def _step(self, stride: Floats, elapsed: float) -> None:
        """Moves the figure and records the step. Any path recorded after this moment is discarded."""
        project = self._document.project
        index = walked(self._toolbox)
        land = self._land()
        if index is None or land is None:
            return
        thing = project.things[index]
        is_model = thing.kind == "model"
        velocity = stride * (thing.speed if is_model else _PACE)
        now = Clock(self._playback.time, project.time.loop).seconds
        start = place_at(thing, Clock(self._playback.time - elapsed, project.time.loop))
        end = land.clamped(start + velocity * elapsed, 0.5)
        height = land.surface_at(*end) + (1.8 if project.camera.projection == "perspective" else 0)
        changes: dict[str, object] = {"camera.target": [round(float(part), 3) for part in (end[0], height, end[1])]}
        if elapsed:
            keys = [key for key in zip(thing.times, thing.path, strict=False) if key[0] < now - elapsed - 1e-3]
            origin = (thing.x, thing.z)
            then, is_corner = now - elapsed, tuple(velocity) != self._heading or not keys
            # A heading is blended from point to point, so a model needs one close to each side of a corner.
            if is_model and is_corner and keys and keys[-1][0] < then - 1.5 * _TURN:
                before = place_at(thing, Clock(self._playback.time - elapsed - _TURN, project.time.loop))
                keys.append((round(then - _TURN, 4), tuple((before - origin).round(3))))
            has_turned = is_model and not is_corner and keys[-1][0] == self._corner and then - self._corner >= _TURN
            if is_corner or has_turned:  # a straight run needs only its ends
                keys.append((round(then, 4), tuple((start - origin).round(3))))
                self._corner = keys[-1][0] if is_corner else self._corner
            changes |= {f"things.{index}.{name}": value for name, value in setting_off(thing).items()}
            keys = [*keys, (round(now, 4), tuple((end - origin).round(3)))][-MAX_PATH_POINTS:]
            changes[f"things.{index}.times"], changes[f"things.{index}.path"] = zip(*keys, strict=True)
            self._heading = tuple(velocity)
        self._document.edit(changes, "Walk", self._gesture)
