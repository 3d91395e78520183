"""What the hour does: where the light comes from, and how it tints the ramps."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tonewright.projects.settings.light import DayColours, Keys, Sun
from tonewright.world.arrays import Floats, smoothstep
from tonewright.world.colour.spaces import from_hex, luma, to_bytes, to_hex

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
_TWILIGHT = 6.3, 7.1  # hours from noon, between which the moon's colour takes over from the sun's
_KEY_HOURS = {
    "sun": (4.9, 5.3, 5.7, 7, 9, 15, 17, 18.3, 18.7, 19.1),
    "moon": (0, 3.8, 4.9, 5.3, 5.7, 18.3, 18.7, 19.1, 20.2),
    "ambient": (0, 6, 12, 18),
    "shadow": (0, 3.8, 4.9, 5.7, 7, 9, 15, 17, 18.3, 19.1, 20.2),
}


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


class Grade(NamedTuple):
    """What an hour does to colours."""

    saturation: float
    dark: tuple[float, ...]  # multiplies the dark end of a ramp
    light: tuple[float, ...]


def _built_in(hour: float) -> Floats:
    return np.array([np.interp(abs(hour - 12), _GRADES[:, 0], column) for column in _GRADES[:, 1:].T])


@lru_cache(4)
def built_in_keys(strip: str) -> tuple[tuple[float, str], ...]:
    """The built-in day as the keys of one of the `DayColours`."""
    tints = ((hour, _built_in(hour)[1:4] if strip == "shadow" else _built_in(hour)[4:]) for hour in _KEY_HOURS[strip])
    return tuple((hour, "#ffffff" if strip == "ambient" else to_hex(to_bytes(t / max(*t, 1)))) for hour, t in tints)


def keyed_colour(keys: Keys, hour: float) -> Floats:
    hours, colours = [at for at, _ in keys], np.array([from_hex(colour) for _, colour in keys])
    return np.array([np.interp(hour, hours, channel, period=24) for channel in colours.T])


def moon_share(hour: float) -> float:
    return float(np.interp(abs(hour - 12), _TWILIGHT, (0, 1)))


@lru_cache(8)
def hour_grade(hour: float, colours: DayColours | None = None) -> Grade:
    own, colours = _built_in(hour), colours or DayColours()

    def tint(keys: Keys, built_in: Floats) -> Floats:
        # A low sun makes reds brighter than at noon, which a colour alone cannot say.
        return keyed_colour(keys, hour) * max(*built_in, 1) if keys else built_in

    sun, moon, ambient = tint(colours.sun, own[4:]), tint(colours.moon, own[4:]), tint(colours.ambient, np.ones(3))
    ends = tint(colours.shadow, own[1:4]), sun * (1 - moon_share(hour)) + moon * moon_share(hour)
    return Grade(own.item(0), *(tuple((end * ambient).tolist()) for end in ends))


def graded(colours: Floats, grade: Grade) -> Floats:
    """Colours as the hour shows them. From 9 to 15 of the built-in day they are exactly as picked."""
    grey = luma(colours)[..., None]
    tint = grade.dark + np.subtract(grade.light, grade.dark) * smoothstep(0.15, 0.65, grey)
    return np.asarray(np.clip((grey + (colours - grey) * grade.saturation) * tint, 0, 1))


def darkness(hour: float, sun: Sun) -> float:
    """How much lamps count: 0 in full daylight, and 1 at night or with the sun off."""
    return 1 - sun.strength * (1 - float(smoothstep(4.5, 6.8, abs(hour - 12))))
