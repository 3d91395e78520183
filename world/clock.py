"""Time for animation, wrapped to the loop. shaders/lib/clock.glsl must compute the same."""

import math
from dataclasses import dataclass

_WRAP = 65536.0  # seconds; beyond this, a shader's floats are too coarse for smooth motion


@dataclass(frozen=True)
class Clock:
    time: float
    loop: float = 0

    @property
    def seconds(self) -> float:
        # Rounded, so that a time one loop later gives the very same frame.
        period = self.loop or _WRAP
        return round(self.time % period, 6) % period

    def fitted(self, rate: float) -> float:
        """The nearest rate, in cycles a second, that repeats with the loop."""
        return max(int(rate * self.loop + 0.5), 1) / self.loop if self.loop and rate else rate

    def stepped(self, rate: float) -> float:
        """The time of the latest pose, at `rate` poses a second; 0 is smooth."""
        rate = self.fitted(rate)
        return math.floor(self.seconds * rate + 1e-6) / rate if rate else self.seconds
