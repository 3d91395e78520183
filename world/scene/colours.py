"""A scene's ramp table and palette."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.projects.settings.life import RAMP_NAMES, SpriteSettings
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache
from tonewright.world.colour.added import AddedTones, Grown
from tonewright.world.colour.colouring import (
    LOCKED_WEIGHT,
    TONE_RATIO,
    Colouring,
    ThemeTones,
    build_colouring,
    fitted_colouring,
    fitted_table,
    graded_table,
    within_limit,
)
from tonewright.world.colour.daylight import graded
from tonewright.world.colour.palette import merged_palette
from tonewright.world.colour.spaces import from_hex, to_bytes
from tonewright.world.scene.models import Models, shown_model
from tonewright.world.scene.packs import PLAIN_PACK
from tonewright.world.scene.settings import SceneSettings, settings_of
from tonewright.world.scene.styles import Styles, styles_of
from tonewright.world.scene.things import Placed
from tonewright.world.sprites.art import project_sprites

_LAMPS_FROM, _LAMP_HOUR = 6.7, 18.2  # hours from noon, and the hour whose warm light lamps borrow
_EXACT_COLOURS, _EXACT_WEIGHT, _GLOW_WEIGHT, _SPRITE_WEIGHT = 40, 3.0, 20.0, 6.0
_UNSEEN_WEIGHT = 0.003  # of a ramp that nothing shows, for want of land
Loose = tuple[Bytes, Floats]  # colours with no ramp, and how much each deserves a palette entry


def is_lamplit(settings: SceneSettings, placed: Placed) -> bool:
    """Whether the table has a second set of rows, for the ramps as lamps light them."""
    return abs(settings.tinting_hour - 12) > _LAMPS_FROM and any(thing.light for thing in placed.lamps)


def _sprite_ramps(sprites: dict[str, SpriteSettings]) -> tuple[Grown, ...]:
    colours = (colour for sprite in project_sprites(sprites) if sprite.own for colour in sprite.own.colours)
    return tuple(Grown(colour, _SPRITE_WEIGHT, is_sprites=True) for colour in colours)


def _loose_colours(exact: tuple[Model, ...], glowing: tuple[Model, ...], inks: tuple[str, ...], hour: float) -> Loose:
    """The main colours of models that keep theirs, in shade, in light and as they are; glows; and outlines."""
    own = graded(np.concatenate([np.empty((0, 3)), *(model.main_colours / 255 for model in exact)]), hour)
    lit = to_bytes(np.concatenate([own * np.power(TONE_RATIO, shift) for shift in (0, -1, -2, 1)]))
    lit = np.concatenate([lit, *(model.glow_colours for model in exact)])
    groups = {
        _EXACT_WEIGHT: merged_palette(lit, np.ones(len(lit)), _EXACT_COLOURS) if len(lit) else lit,
        _GLOW_WEIGHT: np.unique(np.concatenate([lit[:0], *(model.glow_colours for model in glowing)]), axis=0),
        LOCKED_WEIGHT: to_bytes(np.reshape([from_hex(colour) for colour in inks], (-1, 3))),
    }
    return np.concatenate(list(groups.values())), np.repeat(list(groups), [len(each) for each in groups.values()])


def _paged(themes: list[Array], added: list[Array]) -> Array:
    """One hour's rows, laid out as `ramp_row` says."""
    if not added:
        return np.concatenate(themes)
    page, pages = len(RAMP_NAMES), []
    for own, more in ((themes[end], added[end]) for end in (0, -1)):
        rows = np.concatenate([own, more, np.zeros_like(own[: -len(more) % page])])
        pages.append(rows.reshape(-1, page, *rows.shape[1:]))
    return np.stack(pages, 1).reshape(-1, *themes[0].shape[1:])


def _whole(
    pieces: tuple[Colouring, ...],
    themes: tuple[ThemeTones, ...],
    added_tables: tuple[Bytes, ...],
    added: tuple[AddedTones, ...],
    names: tuple[str, ...],
    limit: "_Limit | None",
) -> Colouring:
    """`pieces` and `added_tables` have one for each theme at the first hour, and then at any second."""
    count = len(themes)
    hours = [slice(start, start + count) for start in range(0, len(pieces), count)]
    table = np.concatenate([_paged([each.table for each in pieces[at]], list(added_tables[at])) for at in hours])
    if limit is None:
        return Colouring(table, pieces[0].palette, names)
    use = np.array(limit.use)[:, None]
    own = [np.where(each.weights < LOCKED_WEIGHT, each.weights * use, each.weights) for each in themes]
    weights = np.tile(_paged(own, [each.weights for each in added]), (len(hours), 1))
    entries = np.concatenate([each.palette for each in pieces if each.palette is not None])
    return Colouring(*within_limit(table, weights, entries, limit.loose, limit.size, limit.chroma_weight), names)


@dataclass(frozen=True, eq=False)
class _Limit:
    size: int
    chroma_weight: float
    use: tuple[float, ...]  # multiplies the weights of each of the theme's ramps
    loose: Loose


def _ramp_use(settings: SceneSettings, placed: Placed, styles: Styles) -> tuple[float, ...]:
    has_own_look = settings.terrain.shape != "none" or any(p.sprites or p.movers or p.props for p in placed.pages)
    shown = {"sky": 1, "snow": max(theme.snow for theme in settings.themes_shown) * settings.sky.shown}
    return tuple(
        max(1 if has_own_look else shown.get(name, 0), styles.named.get(name, 0) / 2, _UNSEEN_WEIGHT)
        for name in RAMP_NAMES
    )


def _shown_models(settings: SceneSettings, placed: Placed, models: Models) -> tuple[str, ...]:
    shown = placed.model_names | {sprite.model for sprite in settings.sprites.values()}
    return tuple(name for name in models if name in shown)


def scene_styles(settings: SceneSettings, placed: Placed, models: Models, cache: Cache) -> Styles:
    names = settings.ramp_names
    first_grown = len(names) + len(cache.run(_sprite_ramps, settings.sprites))
    restyled = tuple(thing for _, thing in placed.restyled)
    return styles_of(
        _shown_models(settings, placed, models), restyled, models, settings.packs, names, first_grown, cache
    )


def _loose(settings: SceneSettings, placed: Placed, models: Models, cache: Cache) -> Loose:
    exact: dict[Model, None] = {}
    glowing: dict[Model, None] = {}
    for name in _shown_models(settings, placed, models):
        is_exact = settings.packs.get(models[name].pack, PLAIN_PACK).colours == "exact"
        (exact if is_exact and name not in placed.wholly_on_ramps else glowing)[shown_model(models[name])[0]] = None
    inks = tuple(dict.fromkeys(thing.outline_colour for _, thing in placed.restyled if thing.outline_colour))
    return cache.run(_loose_colours, tuple(exact), tuple(glowing), inks, settings.tinting_hour)


def scene_colouring(settings: SceneSettings, placed: Placed, models: Models, cache: Cache) -> Colouring:
    pixel, has_palette, hour = settings.look.pixel, settings.look.traits.has_palette, settings.tinting_hour
    run, styles = cache.run, scene_styles(settings, placed, models, cache)
    hours = (hour, _LAMP_HOUR) if is_lamplit(settings, placed) else (hour,)
    backdrop = None if settings.sky.shown else settings.sky.backdrop
    own, grown = tuple(settings.ramps.values()), run(_sprite_ramps, settings.sprites) + styles.grown
    shown = list(enumerate(settings.themes_shown))
    themes = tuple(run(ThemeTones.of, theme, settings.seed, backdrop, slot=n) for n, theme in shown)
    added = tuple(run(AddedTones.of, own, grown, theme, slot=n) for n, theme in shown if own or grown)
    size = min(pixel.colours, MAX_PALETTE_COLOURS // len(themes) // len(hours)) if has_palette else None
    grade = settings.ground.grade if has_palette else 0  # a palette must hold the graded tones
    is_fitted, pieces, tables = has_palette and pixel.palette, [], []
    for slot, (at, (n, _)) in enumerate(product(hours, shown)):
        pieces.append(
            run(fitted_colouring, themes[n], at, pixel.palette, slot=slot)
            if is_fitted
            else run(build_colouring, themes[n], at, size, pixel.chroma_weight, settings.sky.fog, grade, slot=slot)
        )
        if added and is_fitted and (palette := pieces[-1].palette) is not None:
            tables.append(run(fitted_table, added[n].daylit, added[n].locks, themes[n], at, palette, slot=slot))
        elif added:
            tables.append(run(graded_table, added[n].daylit, at, grade, slot=slot))
    limit = None
    if has_palette and not is_fitted:
        use, loose = _ramp_use(settings, placed, styles), _loose(settings, placed, models, cache)
        most = min(pixel.colours * (len(themes) if pixel.each_theme else 1), MAX_PALETTE_COLOURS)
        limit = run(_Limit, most, pixel.chroma_weight, use, loose)
    return run(_whole, tuple(pieces), themes, tuple(tables), added, settings.ramp_names, limit)


def colouring_of(project: Project, cache: Cache) -> Colouring:
    """For whatever needs no more of the scene than that."""
    return scene_colouring(
        settings_of(project, cache),
        cache.run(Placed.of, project.shown_things, cache.part("things")),
        project.models,
        cache,
    )
