"""What the hour does: where the light comes from, and how it tints the ramps."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tonewright.projects.settings.light import Sun
from tonewright.world.arrays import Floats, smoothstep
from tonewright.world.colour.spaces import luma

SUNRISE, SUNSET = 5.0, 19.0
_SWEEP = 150.0  # degrees of azimuth from rise to set
_LOWEST = 9.0  # degrees; shadows any longer cover everything
_LOWEST_FOR_BANDS = 33.0  # a lower sun would put flat ground in the shade's band, and its long shadows would vanish

# Hours from noon, saturation, and multipliers for the dark and the light end of a ramp.
_GRADES = np.array(
    [
        (0.0, 1.0, 1.00, 1.00, 1.00, 1.00, 1.00, 1.00),
        (3.0, 1.0, 1.00, 1.00, 1.00, 1.00, 1.00, 1.00),
        (5.0, 1.0, 0.96, 0.90, 1.00, 1.12, 0.98, 0.80),
        (6.3, 0.85, 0.84, 0.70, 1.00, 1.20, 0.84, 0.66),
        (7.1, 0.6, 0.62, 0.56, 0.92, 0.82, 0.62, 0.76),
        (8.2, 0.45, 0.38, 0.46, 0.84, 0.44, 0.56, 0.84),
        (12.0, 0.45, 0.36, 0.44, 0.82, 0.42, 0.54, 0.82),
    ]
)


def compass(azimuth: float, elevation: float = 0) -> tuple[float, float, float]:
    """A unit vector. Azimuth 0 is +z and 90 is +x, as for the camera's yaw."""
    around, up = math.radians(azimuth), math.radians(elevation)
    return math.sin(around) * math.cos(up), math.sin(up), math.cos(around) * math.cos(up)


@dataclass(frozen=True)
class Daylight:
    """The sun by day and the moon by night."""

    azimuth: float
    elevation: float
    presence: float  # dips to 0 as one takes over from the other
    is_day: bool

    @property
    def direction(self) -> tuple[float, float, float]:
        return compass(self.azimuth, self.elevation)

    @property
    def band_direction(self) -> tuple[float, float, float]:
        return compass(self.azimuth, max(self.elevation, _LOWEST_FOR_BANDS))


def daylight(hour: float, sun: Sun, sun_height: float) -> Daylight:
    is_day = SUNRISE <= hour <= SUNSET
    length = SUNSET - SUNRISE if is_day else 24 - SUNSET + SUNRISE
    risen = (hour - (SUNRISE if is_day else SUNSET)) % 24
    arc = risen / length
    elevation = max(sun.elevation * sun_height * math.sin(math.pi * arc), _LOWEST)
    presence = float(smoothstep(0, 0.4, min(risen, length - risen)))
    return Daylight((sun.azimuth + (0.5 - arc) * _SWEEP) % 360, elevation, presence, is_day)


@lru_cache(4)
def hour_grade(hour: float) -> Floats:
    grade = np.array([np.interp(abs(hour - 12), _GRADES[:, 0], column) for column in _GRADES[:, 1:].T])
    grade.setflags(write=False)
    return grade


def graded(colours: Floats, hour: float) -> Floats:
    """Colours as the hour shows them. From 9 to 15 they are exactly as picked."""
    grade = hour_grade(hour)
    grey = luma(colours)[..., None]
    tint = grade[1:4] + (grade[4:7] - grade[1:4]) * smoothstep(0.15, 0.65, grey)
    return np.asarray(np.clip((grey + (colours - grey) * grade[0]) * tint, 0, 1))
