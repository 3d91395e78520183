"""The settings that a scene is drawn with."""

from dataclasses import dataclass, fields
from operator import attrgetter

from tonewright.projects.settings.grass import Grass
from tonewright.projects.settings.land import Ground, Terrain, Water
from tonewright.projects.settings.life import Birds, Scatter, SpriteSettings
from tonewright.projects.settings.light import Light, Sky, Wind
from tonewright.projects.settings.look import Look
from tonewright.projects.settings.models import Pack
from tonewright.projects.settings.overlays import Overlay
from tonewright.projects.settings.paint import Paint
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import OwnRamp, Theme, ThemeChoice
from tonewright.projects.settings.things import Creatures
from tonewright.projects.settings.view import Time
from tonewright.projects.settings.weather import Weather
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import Grade, darkness, hour_grade


@dataclass(frozen=True)
class SceneSettings:
    """Named as in the project. The camera, the things and the choices of export are not among them."""

    seed: int
    terrain: Terrain
    ground: Ground
    water: Water
    scatter: Scatter
    grass: Grass
    creatures: Creatures
    birds: Birds
    light: Light
    sky: Sky
    wind: Wind
    weather: Weather
    look: Look
    time: Time
    theme: ThemeChoice
    themes_shown: tuple[Theme, ...]
    ramps: dict[str, OwnRamp]
    ramp_names: tuple[str, ...]
    packs: dict[str, Pack]
    sprites: dict[str, SpriteSettings]
    overlays: tuple[Overlay, ...]
    paint: Paint

    @property
    def active_theme(self) -> Theme:
        return self.themes_shown[0]

    @property
    def grade(self) -> Grade:
        return hour_grade(12) if self.look.traits.is_grey else hour_grade(self.light.hour, self.light.colours)

    @property
    def darkness(self) -> float:
        return darkness(self.light.hour, self.light.sun)

    def has_weather(self, name: str) -> bool:
        return bool(getattr(self.weather, name) or self.paint.weight_of(f"weather.{name}"))

    @property
    def prints_pools(self) -> bool:
        return self.look.traits.is_grey and self.look.print.pools


SECTIONS = tuple(field.name for field in fields(SceneSettings))
_sections_of = attrgetter(*SECTIONS)


def settings_of(project: Project, cache: Cache) -> SceneSettings:
    return cache.run(SceneSettings, *_sections_of(project))
