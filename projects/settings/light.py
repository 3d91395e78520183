"""Settings for the sun, the light bands and the weather."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from tonewright.projects.limits import MAX_DAY_KEYS
from tonewright.projects.settings.base import Colour, Hour, Section, setting

MAX_BANDS = 8
MAX_RESPONSE = 2.0


class Sun(Section):
    azimuth: float = setting(
        308.0,
        "Direction",
        "The side that the noon sun stands on. At the camera's yaw, it is behind you.",
        0,
        360,
        unit="°",
    )
    elevation: float = setting(46.0, "Noon height", "Height of the noon sun.", 10, 89, unit="°")
    strength: float = setting(1.0, "Sunlight", "Of the sun and the moon; 0 leaves the ambient light and lamps.", 0, 1)


class Bands(Section):
    count: int = setting(3, "Bands", "Number of lit bands above the shade.", 1, MAX_BANDS)
    gain: float = setting(1.35, "Contrast", "Higher puts faces that turn toward the sun in brighter bands.", 0.2, 3)
    offset: float = setting(0.34, "Brightness", "Moves every surface toward the brighter bands.", 0, 1)
    softness: float = setting(0.0, "Soft edges", "Blends each band into the next.", 0, 1)
    edges: tuple[float, ...] = setting(
        (), "Band edges", "Where each band begins, rising from 0 to 2. Even, unless there is one for each band."
    )

    @model_validator(mode="after")
    def _edges_rise(self) -> Self:
        bounded = [0, *self.edges, MAX_RESPONSE]
        if bounded != sorted(bounded) or len(self.edges) > MAX_BANDS:
            raise ValueError(f"edges should be at most {MAX_BANDS} numbers rising from 0 to {MAX_RESPONSE:g}")
        return self


class Rays(Section):
    strength: float = setting(0.5, "Strength", "Brightness of the shafts of sunlight; 0 is off.", 0, 1)
    airy: bool = setting(True, "Spare sunlit ground", "Shafts show in front of what is dark, and spare sunlit ground.")
    width: float = setting(5.0, "Shaft width", "Distance from one shaft to the next.", 1, 20, unit="m", advanced=True)
    height: float = setting(9.0, "Haze height", "Height over which the haze thins.", 2, 30, unit="m", advanced=True)
    steps: int = setting(14, "Quality", "More steps give smoother shafts, and are slower.", 4, 48, advanced=True)


class Clouds(Section):
    cover: float = setting(0.28, "Cover", "Share of the land under cloud shadow; 0 is off.", 0, 1)
    size: float = setting(26.0, "Size", "Distance across one shadow.", 6, 120, unit="m")
    softness: float = setting(0.3, "Soft edge", "Width of a shadow's dithered edge.", 0, 1, advanced=True)
    height: float = setting(42.0, "Cloud height", "The sun throws shadows from here.", 0, 200, unit="m", advanced=True)


Keys = Annotated[
    tuple[tuple[Hour, Colour], ...], Field(max_length=MAX_DAY_KEYS), AfterValidator(lambda keys: tuple(sorted(keys)))
]


class DayColours(Section):
    """Each is a list of hours with a colour, which blend round the clock. An empty one follows the built-in day."""

    sun: Keys = setting((), "Sun colour", "Hours and colours. By day it tints the light end of each ramp.")
    moon: Keys = setting((), "Moon colour", "Hours and colours. By night it tints the light end of each ramp.")
    ambient: Keys = setting((), "Ambient colour", "Hours and colours. It tints everything but lamplight.")
    shadow: Keys = setting((), "Shadow colour", "Hours and colours. It tints the dark end of each ramp.")


class Light(Section):
    hour: float = setting(11.0, "Hour", "Time of day. The sun is up from 5 to 19.", 0, 24, unit="h")
    shadows: float = setting(1.0, "Shadows", "Depth of cast shadows; 0 is off.", 0, 1)
    ambient: float = setting(0.0, "Ambient light", "Lightens or darkens the shade.", -2, 2, unit="tones")
    glow: float = setting(0.6, "Glow", "How far light spills round windows, flames and sparks; 0 is off.", 0, 1)
    colours: DayColours = setting(DayColours, "Colours of the day", "How light and shade are tinted at each hour.")
    sun: Sun = setting(Sun, "Sun", "The sun's path.")
    bands: Bands = setting(Bands, "Light bands", "How smooth light is cut into flat tones.")
    rays: Rays = setting(Rays, "God rays", "Sunlight seen in the air.")
    clouds: Clouds = setting(Clouds, "Cloud shadows", "Shadows that drift with the wind.")


class Sky(Section):
    shown: bool = setting(True, "Sky", "Off leaves a flat backdrop, with no clouds, god rays or snow on models.")
    backdrop: Colour = setting("#1c1b22", "Backdrop", "The colour behind everything when there is no sky.")
    fog: float = setting(0.0, "Fog", "How fully the distance, and the world's edge, fade into the sky.", 0, 1)
    fog_start: float = setting(4.0, "Fog from", "Where it begins, beyond the camera's target.", -60, 200, unit="m")
    fog_depth: float = setting(60.0, "Fog depth", "Further distance until it is full.", 5, 400, unit="m")
    clouds: float = setting(0.45, "Clouds", "Share of the sky that is cloud, seen in perspective.", 0, 1)


class Wind(Section):
    direction: float = setting(
        110.0,
        "Direction",
        "The side that the wind blows toward. At the camera's yaw, it blows at you.",
        0,
        360,
        unit="°",
    )
    speed: float = setting(0.8, "Cloud speed", "How fast clouds and their shadows drift.", 0, 10, unit="m/s")
    strength: float = setting(0.8, "Strength", "How far gusts lean the grass; 1 is 42°.", 0, 1)
    gust_speed: float = setting(4.5, "Gust speed", "How fast gusts cross the land.", 0, 20, unit="m/s")
    gust_size: float = setting(9.0, "Gust size", "Distance from one gust to the next.", 2, 60, unit="m")
    sway: float = setting(0.3, "Idle sway", "The stir that remains in calm air.", 0, 1, advanced=True)
    trees: float = setting(0.5, "Tree sway", "How far trees and bushes lean in a gust; 0 holds them still.", 0, 1)
    shelter: float = setting(0.0, "Wind shelter", "Keeps gusts off.", 0, 1, advanced=True, paintable=True)
