"""Themes: colour ramps, weather, and which plants grow."""

import tomllib
from importlib.resources import files
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, model_validator

from tonewright.projects.settings.base import ANY_CASE, Colour, Name, Section, fold_case, fold_keys, setting
from tonewright.projects.settings.life import MAX_DENSITY, SpriteName

_BuiltIn = Literal["temperate", "autumn", "winter", "arid", "dusk"]
BUILT_IN_THEMES: tuple[str, ...] = get_args(_BuiltIn)
SEEDED_THEME = "auto"
MAX_STEPS = 5

_BUILT_IN_DATA = tomllib.loads(files("tonewright.projects").joinpath("themes.toml").read_text("utf-8"))


class Ramp(Section):
    hue: float = setting(..., "Hue", "Hue of the middle step.", 0, 360, unit="°")
    saturation: float = setting(..., "Saturation", "Saturation of the middle step.", 0, 1)
    dark: float = setting(..., "Darkest", "Lightness of the first step.", 0, 1)
    light: float = setting(..., "Lightest", "Lightness of the last step.", 0, 1)
    steps: int = setting(MAX_STEPS, "Steps", "Number of colours in the ramp.", 4, MAX_STEPS)
    locked: dict[Annotated[int, Field(ge=0, lt=MAX_STEPS)], Colour] = setting(
        dict, "Locked steps", "Colours picked by hand, by step from 0. Neither seed nor sliders move them."
    )


class Ramps(Section):
    ground: Ramp = setting(..., "Ground", "Turf and tufts.")
    rock: Ramp = setting(..., "Rock", "Cliffs and boulders.")
    soil: Ramp = setting(..., "Soil", "Beaches and bare earth.")
    foliage: Ramp = setting(..., "Foliage", "Broad leaves.")
    needles: Ramp = setting(..., "Needles", "Conifers and cacti.")
    wood: Ramp = setting(..., "Wood", "Trunks and twigs.")
    water: Ramp = setting(..., "Water", "The river.")
    sky: Ramp = setting(..., "Sky", "What lies beyond the world's edge.")
    bloom: Ramp = setting(..., "Bloom", "Flowers and berries.")
    fur: Ramp = setting(..., "Fur", "Animals.")
    snow: Ramp = setting(..., "Snow", "Snow, foam, feathers and birch bark.")


def _merged(defaults: Any, given: Any) -> Any:
    if not (isinstance(defaults, dict) and isinstance(given, dict)):
        return given
    folded: Any = fold_keys(given)
    return defaults | {key: _merged(defaults.get(key), value) for key, value in folded.items()}


class Theme(Section):
    base: Annotated[_BuiltIn, ANY_CASE] = setting("temperate", "Based on", "The theme that supplies the defaults.")
    hue_drift: float = setting(
        26.0, "Hue shift", "How far ramps turn warm when light, cool when dark.", 0, 120, unit="°"
    )
    cool_earth: float = setting(
        1.0,
        "Cool shade on earth",
        "Shade turns rock, sand and dirt toward slate, where hue shift would turn them red.",
        0,
        1,
    )
    seed_shift: float = setting(9.0, "Random hue", "How far the seed may move each hue.", 0, 30, unit="°")
    snow: float = setting(0.0, "Snow", "Share of the land under snow.", 0, 1)
    sun_height: float = setting(1.0, "Sun height", "Lowers the sun, for long shadows.", 0.2, 1, unit="×")
    haze: float = setting(1.0, "Haze", "Multiplies the god rays.", 0, 2, unit="×")
    grass: float = setting(1.0, "Grass", "Share of the blades that grow in this theme.", 0, 1, unit="×")
    model_grade: float = setting(
        1.0,
        "Theme tints models",
        "How much imported models take on this theme's tint and saturation; 0 is not at all.",
        0,
        2,
        unit="×",
    )
    ramps: Ramps = setting(..., "Ramps", "One colour ramp for each material.")
    plants: dict[SpriteName, Annotated[float, Field(ge=0, le=MAX_DENSITY)]] = setting(
        dict, "Plants", "How common each sprite is. Those of one habitat add up to about 1."
    )

    @model_validator(mode="before")
    @classmethod
    def _fill_from_base(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given: Any = fold_keys(data)
        base = str(fold_case(given.get("base", "temperate")))
        return _merged(_BUILT_IN_DATA.get(base, _BUILT_IN_DATA["temperate"]), given)


class OwnRamp(Ramp):
    """One that the user adds. It is the same in every theme, but for the theme's hue drift."""

    hue: float = setting(20.0, "Hue", "Hue of the middle step.", 0, 360, unit="°")
    saturation: float = setting(0.45, "Saturation", "Saturation of the middle step.", 0, 1)
    dark: float = setting(0.18, "Darkest", "Lightness of the first step.", 0, 1)
    light: float = setting(0.68, "Lightest", "Lightness of the last step.", 0, 1)


class ThemeChoice(Section):
    preset: Name = setting("temperate", "Theme", "A built-in theme, one of your own, or auto to let the seed pick.")
    second: Name = setting("autumn", "Second theme", "The theme that shows where its weight is raised.")
    blend: float = setting(0.0, "Blend in second theme", "Share of the land in the second theme.", 0, 1, paintable=True)
