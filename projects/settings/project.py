"""The root of all settings."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.limits import MAX_LAMPS, MAX_OVERLAYS, MAX_OWN_RAMPS, MAX_THINGS, MAX_VARIANTS
from tonewright.projects.linked_changes import Changes
from tonewright.projects.settings.base import Name, Section, fold_case, fold_keys, paintable_paths, setting
from tonewright.projects.settings.exporting import Export
from tonewright.projects.settings.grass import Grass
from tonewright.projects.settings.land import Ground, Terrain, Water
from tonewright.projects.settings.life import BUILT_IN_SPRITES, RAMP_NAMES, Birds, Scatter, SpriteName, SpriteSettings
from tonewright.projects.settings.light import Light, Sky, Wind
from tonewright.projects.settings.look import Look
from tonewright.projects.settings.matching import Match
from tonewright.projects.settings.models import ModelSettings, Pack
from tonewright.projects.settings.overlays import Overlay, Source
from tonewright.projects.settings.paint import CLEARING, GROUND, LAND, SPRITE_LAYERS, WATER, Paint, channels_of
from tonewright.projects.settings.theme import BUILT_IN_THEMES, SEEDED_THEME, OwnRamp, Theme, ThemeChoice
from tonewright.projects.settings.things import LAMP, Creatures, Thing
from tonewright.projects.settings.view import Camera, Compare, Output, Time
from tonewright.projects.settings.weather import Weather

MAX_SEED = 2**31 - 1


def _built_in_themes() -> dict[str, Theme]:
    return {name: Theme.model_validate({"base": name}) for name in BUILT_IN_THEMES}


def _default_sprites() -> dict[str, SpriteSettings]:
    return dict.fromkeys(BUILT_IN_SPRITES, SpriteSettings())


def ramp_uses(section: str, entries: Any) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each ramp that the sprites, the packs or the things name, with the keys of the place that names it."""
    if section == "sprites":
        for name, sprite in entries.items():
            yield from ((("sprites", name, "ramps", str(slot)), ramp) for slot, ramp in enumerate(sprite.ramps or ()))
        return
    named = entries.items() if section == "packs" else [each for each in enumerate(entries) if each[1].is_restyled]
    for key, entry in named:
        if section == "things" and entry.ramp:
            yield (section, str(key), "ramp"), entry.ramp
        for name, swatch in entry.swatches.items():
            if swatch.ramp:
                yield (section, str(key), "swatches", name, "ramp"), swatch.ramp


class Project(Section):
    """Everything that a picture depends on, except its time and size."""

    NAMED_ELSEWHERE: ClassVar = frozenset({"themes", "ramps", "models"})  # other sections are checked against these

    seed: int = setting(7, "Seed", "Picks the land, where things grow, and small shifts of hue.", 0, MAX_SEED)
    terrain: Terrain = setting(Terrain, "Terrain", "The shape of the land.")
    ground: Ground = setting(Ground, "Ground", "Materials, cliffs and beaches.")
    water: Water = setting(Water, "Water", "The river's surface.")
    scatter: Scatter = setting(Scatter, "Plants", "Where things grow.")
    grass: Grass = setting(Grass, "Grass", "A field of blades, on any terrain.")
    creatures: Creatures = setting(Creatures, "Creatures", "Whatever follows a path.")
    birds: Birds = setting(Birds, "Birds", "Flocks in the air.")
    light: Light = setting(Light, "Light", "The hour, the sun and its bands.")
    sky: Sky = setting(Sky, "Sky", "Fog and clouds.")
    wind: Wind = setting(Wind, "Wind", "Moves grass, trees, smoke and clouds.")
    weather: Weather = setting(Weather, "Weather", "Rain, snow, leaves, fireflies and mist.")
    look: Look = setting(Look, "Look", "How the lit scene becomes a picture.")
    camera: Camera = setting(Camera, "Camera", "Framing.")
    time: Time = setting(Time, "Time", "Looping.")
    output: Output = setting(Output, "Picture size", "The size used when none is given.")
    themes: dict[Name, Theme] = setting(_built_in_themes, "Themes", "The five built-in themes and your own, by name.")
    theme: ThemeChoice = setting(ThemeChoice, "Theme", "The theme in use.")
    ramps: dict[Name, OwnRamp] = setting(dict, "Your ramps", "Ramps of your own, for swatches and sprites, by name.")
    sprites: dict[SpriteName, SpriteSettings] = setting(_default_sprites, "Sprites", "Settings for each sprite.")
    models: dict[Name, ModelSettings] = setting(dict, "Models", "Imported models, by name.")
    packs: dict[Name, Pack] = setting(dict, "Packs", "How the models of each pack are coloured.")
    things: tuple[Thing, ...] = setting((), "Placed things", "Sprites, props and creatures, each placed singly.")
    show_things: bool = setting(True, "Show things", "Off hides everything that was placed singly.")
    overlays: Annotated[tuple[Overlay, ...], Field(max_length=MAX_OVERLAYS)] = setting(
        (), "Overlays", "Lettering, a map or a plate, laid on the scene before the look."
    )
    source: Source = setting(Source, "Source", "What the look is applied to.")
    bookmarks: dict[Name, Camera] = setting(dict, "Bookmarks", "Cameras to come back to, by name.")
    variants: Annotated[dict[Name, Changes], Field(max_length=MAX_VARIANTS)] = setting(
        dict, "Variants", 'Named sets of changes, such as {"night": {"light.hour": 23}}.'
    )
    match: Match = setting(Match, "Match", "The reference that the look was matched to, and how.")
    compare: Compare = setting(Compare, "Compare", "What the tiles of a comparison show.")
    export: Export = setting(Export, "Export", "How it is exported.")
    paint: Paint = setting(Paint, "Paint", "Layers over the generated world.")

    @field_validator("themes", mode="before")
    @classmethod
    def _keep_built_in_themes(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        themes: dict[Any, Any] = {name: {"base": name} for name in BUILT_IN_THEMES}
        seen: set[object] = set()
        for name, theme in given.items():
            folded = fold_case(name)
            if folded in seen or folded == SEEDED_THEME:
                raise ValueError(f"the name {name!r} is taken")
            seen.add(folded)
            if folded in BUILT_IN_THEMES:
                fields: Any = fold_keys(theme)
                themes[folded] = {"base": folded, **fields} if isinstance(theme, dict) else theme
            else:
                themes[name] = theme
        return themes

    @field_validator("theme")
    @classmethod
    def _theme_exists(cls, choice: ThemeChoice, info: ValidationInfo) -> ThemeChoice:
        if "themes" not in info.data:  # they were refused, which is the error worth reading
            return choice
        names = {name.lower(): name for name in (*info.data["themes"], SEEDED_THEME)}
        chosen = {"preset": choice.preset, "second": choice.second}
        for key, name in chosen.items():
            if name.lower() not in names:
                raise SettingError(f"theme.{key}: {name!r} is not a theme; {suggestion(name, names.values())}")
        return choice.model_copy(update={key: names[name.lower()] for key, name in chosen.items()})

    @field_validator("things", mode="before")
    @classmethod
    def _not_too_many(cls, given: object) -> object:
        if isinstance(given, list | tuple) and len(given) > MAX_THINGS:
            raise ValueError(f"at most {MAX_THINGS} can be placed; scatter the rest")
        return given

    @field_validator("things")
    @classmethod
    def _models_exist(cls, things: tuple[Thing, ...], info: ValidationInfo) -> tuple[Thing, ...]:
        for index, thing in enumerate(things):
            if thing.kind == "model" and "models" in info.data and thing.model not in info.data["models"]:
                raise SettingError(f"things.{index}.model: {thing.model!r} is not one of the project's models")
            for number, held in enumerate(thing.attachments):
                if "models" in info.data and held.model not in info.data["models"]:
                    key = f"things.{index}.attachments.{number}.model"
                    raise SettingError(f"{key}: {held.model!r} is not one of the project's models")
        return things

    @field_validator("things")
    @classmethod
    def _not_too_many_lamps(cls, things: tuple[Thing, ...]) -> tuple[Thing, ...]:
        if len(things) > MAX_LAMPS and [*map(attrgetter("kind"), things)].count(LAMP) > MAX_LAMPS:
            raise ValueError(f"at most {MAX_LAMPS} can be lamps")
        return things

    @model_validator(mode="after")
    def _stand_ins_exist(self) -> Self:
        for name, sprite in self.sprites.items():
            if sprite.model is not None and sprite.model not in self.models:
                hint = suggestion(sprite.model, self.models) if self.models else "import one first"
                raise SettingError(f"sprites.{name}.model: {sprite.model!r} is not one of the project's models; {hint}")
        return self

    @field_validator("ramps", mode="before")
    @classmethod
    def _not_too_many_ramps(cls, given: object) -> object:
        if isinstance(given, dict) and len(given) > MAX_OWN_RAMPS:
            raise ValueError(f"at most {MAX_OWN_RAMPS} can be added")
        return given

    @field_validator("ramps")
    @classmethod
    def _ramps_are_distinct(cls, ramps: dict[str, OwnRamp]) -> dict[str, OwnRamp]:
        names = [*RAMP_NAMES, *map(str.lower, ramps)]
        if taken := [name for name in ramps if names.count(name.lower()) > 1]:
            raise ValueError(f"the name {taken[-1]!r} is taken")
        return ramps

    @field_validator("sprites", "packs", "things")
    @classmethod
    def _ramps_exist(cls, section: Any, info: ValidationInfo) -> Any:
        if "ramps" in info.data:
            known = (*RAMP_NAMES, *info.data["ramps"])
            for keys, name in ramp_uses(str(info.field_name), section):
                if name not in known:
                    raise SettingError(f"{'.'.join(keys)}: {name!r} is not known; {suggestion(name, known)}")
        return section

    @field_validator("paint")
    @classmethod
    def _layers_are_known(cls, paint: Paint) -> Paint:
        for name, layer in paint.layers.items():
            if name not in LAYER_NAMES:
                raise SettingError(f"paint.layers.{name}: no such layer; {suggestion(name, LAYER_NAMES)}")
            if layer.map and layer.map.channels != channels_of(name):
                raise SettingError(f"paint.layers.{name}.map: its PNG should have {channels_of(name)} channel(s)")
        return paint

    @field_validator("sprites")
    @classmethod
    def _keep_every_sprite(cls, given: dict[str, SpriteSettings]) -> dict[str, SpriteSettings]:
        return _default_sprites() | given

    def _resolved(self, name: str) -> str:
        return BUILT_IN_THEMES[self.seed % len(BUILT_IN_THEMES)] if name == SEEDED_THEME else name

    @property
    def theme_name(self) -> str:
        """The key in `themes` of the theme in use."""
        return self._resolved(self.theme.preset)

    @property
    def second_theme_name(self) -> str:
        return self._resolved(self.theme.second)

    @property
    def active_theme(self) -> Theme:
        return self.themes[self.theme_name]

    @property
    def ramp_names(self) -> tuple[str, ...]:
        return (*RAMP_NAMES, *self.ramps)

    @property
    def shown_things(self) -> tuple[Thing, ...]:
        """With those that are hidden one by one, so that each keeps its index."""
        return self.things if self.show_things else ()

    @property
    def themes_shown(self) -> tuple[Theme, ...]:
        """The theme in use, and then the second theme if any of it can show."""
        is_mixed = self.theme.blend > 0 or self.paint.weight_of("theme.blend") > 0
        return (self.active_theme, self.themes[self.second_theme_name]) if is_mixed else (self.active_theme,)


PAINTABLE = tuple(paintable_paths(Project))
LAYER_NAMES = (LAND, WATER, GROUND, *PAINTABLE, CLEARING, *SPRITE_LAYERS)
