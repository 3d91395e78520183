"""The root of all settings."""

from typing import Any

from pydantic import ValidationInfo, field_validator

from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.settings.base import Section, fold_case, fold_keys, setting
from tonewright.projects.settings.land import Ground, Terrain, Water
from tonewright.projects.settings.life import SPRITE_NAMES, Birds, Scatter, SpriteName, SpriteSettings
from tonewright.projects.settings.light import Light, Wind
from tonewright.projects.settings.theme import BUILT_IN_THEMES, SEEDED_THEME, Name, Theme, ThemeChoice
from tonewright.projects.settings.view import Camera, Look, Output, Time

MAX_SEED = 2**31 - 1


def _built_in_themes() -> dict[str, Theme]:
    return {name: Theme.model_validate({"base": name}) for name in BUILT_IN_THEMES}


def _default_sprites() -> dict[str, SpriteSettings]:
    return dict.fromkeys(SPRITE_NAMES, SpriteSettings())


class Project(Section):
    """Everything that a picture depends on, except its time and size."""

    seed: int = setting(7, "Seed", "Picks the land, where things grow, and small shifts of hue.", 0, MAX_SEED)
    terrain: Terrain = setting(Terrain, "Terrain", "The shape of the land.")
    ground: Ground = setting(Ground, "Ground", "Turf, cliffs and beaches.")
    water: Water = setting(Water, "Water", "The river's surface.")
    scatter: Scatter = setting(Scatter, "Plants", "Where things grow.")
    birds: Birds = setting(Birds, "Birds", "Flocks in the air.")
    light: Light = setting(Light, "Light", "Sun, bands and weather.")
    wind: Wind = setting(Wind, "Wind", "Moves the clouds.")
    look: Look = setting(Look, "Look", "How the lit scene becomes a picture.")
    camera: Camera = setting(Camera, "Camera", "Framing.")
    time: Time = setting(Time, "Time", "Looping.")
    output: Output = setting(Output, "Picture size", "The size used when none is given.")
    themes: dict[Name, Theme] = setting(_built_in_themes, "Themes", "The five built-in themes and your own, by name.")
    theme: ThemeChoice = setting(ThemeChoice, "Theme", "The theme in use.")
    sprites: dict[SpriteName, SpriteSettings] = setting(_default_sprites, "Sprites", "Settings for each sprite.")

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
        if choice.preset.lower() not in names:
            advice = suggestion(choice.preset, names.values())
            raise SettingError(f"theme.preset: {choice.preset!r} is not a theme; {advice}")
        return choice.model_copy(update={"preset": names[choice.preset.lower()]})

    @field_validator("sprites")
    @classmethod
    def _keep_every_sprite(cls, given: dict[str, SpriteSettings]) -> dict[str, SpriteSettings]:
        return _default_sprites() | given

    @property
    def theme_name(self) -> str:
        """The key in `themes` of the theme in use."""
        if self.theme.preset == SEEDED_THEME:
            return BUILT_IN_THEMES[self.seed % len(BUILT_IN_THEMES)]
        return self.theme.preset

    @property
    def active_theme(self) -> Theme:
        return self.themes[self.theme_name]
