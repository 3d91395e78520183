"""Plays a sprite's animation at its own pace."""

import math

from qtpy.QtCore import QElapsedTimer, Qt, QTimer
from qtpy.QtGui import QPixmap
from qtpy.QtWidgets import QLabel

from tonewright.editor.style import WELL
from tonewright.editor.widgets.images import to_image
from tonewright.projects.limits import MAX_SPRITE_SIDE
from tonewright.world.colour.colouring import Colouring
from tonewright.world.sprites.art import Sprite, frames_of

_SHORTEST_WAIT_MS = 10


class SpritePlayer(QLabel):
    """Hidden unless it has more than one frame to play."""

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setToolTip("As it will play, in this theme")
        self.setStyleSheet(f"background: {WELL}; padding: 6px")
        self.hide()
        self._steps: list[QPixmap] = []
        self._step_ms = 1.0
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)

    def play(self, sprite: Sprite | None, colouring: Colouring) -> None:
        self._timer.stop()
        if sprite is None or len(sprite.drawing) < 2 or not sprite.rate:
            self.hide()
            return
        zoom = MAX_SPRITE_SIDE // max(sprite.codes.shape[1:])
        images = [to_image(frame) for frame in frames_of(sprite, colouring)]
        frames = [QPixmap.fromImage(image.scaled(image.size() * zoom)) for image in images]
        self._steps = [frames[index] for index in sprite.sequence]
        self._step_ms = 1000 / sprite.rate
        self._clock.start()
        self._advance()
        self.show()

    def _advance(self) -> None:
        """The step comes from the clock, so that late timers do not add up."""
        step, spent = divmod(self._clock.elapsed(), self._step_ms)
        self.setPixmap(self._steps[int(step) % len(self._steps)])
        self._timer.start(max(math.ceil(self._step_ms - spent), _SHORTEST_WAIT_MS))
