"""A scene's ramp table and palette."""

from itertools import product

from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache
from tonewright.world.colour.colouring import (
    Colouring,
    ThemeTones,
    WithModels,
    build_colouring,
    fitted_colouring,
    joined,
)
from tonewright.world.scene.models import Models, model_for
from tonewright.world.scene.settings import SceneSettings, settings_of
from tonewright.world.scene.things import Placed

_LAMPS_FROM, _LAMP_HOUR = 6.7, 18.2  # hours from noon, and the hour whose warm light lamps borrow


def is_lamplit(settings: SceneSettings, placed: Placed) -> bool:
    """Whether the table has a second set of rows, for the ramps as lamps light them."""
    return abs(settings.tinting_hour - 12) > _LAMPS_FROM and any(thing.light for thing in placed.lamps)


def _own_colours(things: tuple[Thing, ...], models: Models) -> tuple[tuple[Model, ...], tuple[str, ...]]:
    """The models that keep their own colours, and the colours chosen for outlines."""
    return (
        tuple(dict.fromkeys(model_for(models, thing)[0] for thing in things if not thing.ramp)),
        tuple(dict.fromkeys(thing.outline_colour for thing in things if thing.outline_colour)),
    )


def scene_colouring(settings: SceneSettings, placed: Placed, models: Models, cache: Cache) -> Colouring:
    pixel, has_palette, hour = settings.look.pixel, settings.look.traits.has_palette, settings.tinting_hour
    hours = (hour, _LAMP_HOUR) if is_lamplit(settings, placed) else (hour,)
    themes = [cache.run(ThemeTones.of, each, settings.seed, slot=n) for n, each in enumerate(settings.themes_shown)]
    size = min(pixel.colours, MAX_PALETTE_COLOURS // len(themes) // len(hours)) if has_palette else None
    grade = settings.ground.grade if has_palette else 0  # a palette must hold the graded tones
    whole, *others = (
        cache.run(fitted_colouring, tones, each, pixel.palette, slot=index)
        if has_palette and pixel.palette
        else cache.run(build_colouring, tones, each, size, pixel.chroma_weight, settings.sky.fog, grade, slot=index)
        for index, (each, tones) in enumerate(product(hours, themes))
    )
    for index, other in enumerate(others):
        whole = cache.run(joined, whole, other, slot=index)
    if has_palette and not pixel.palette and placed.models:
        whole = cache.run(WithModels, whole, hour, *cache.run(_own_colours, placed.models, models))
    return whole


def colouring_of(project: Project, cache: Cache) -> Colouring:
    """For whatever needs no more of the scene than that."""
    return scene_colouring(
        settings_of(project, cache), cache.run(Placed.of, project.shown_things), project.models, cache
    )
