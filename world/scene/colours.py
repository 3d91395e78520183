"""A scene's ramp table and palette."""

from dataclasses import dataclass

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
    MIST_COVER,
    TONE_RATIO,
    Colouring,
    ThemeTones,
    build_colouring,
    dimmed_table,
    fitted_colouring,
    fitted_table,
    graded_table,
    tinted_colouring,
    tinted_table,
    within_limit,
)
from tonewright.world.colour.daylight import Grade, graded, hour_grade
from tonewright.world.colour.lamplight import ExactColours, with_lamplight
from tonewright.world.colour.palette import merged_palette
from tonewright.world.colour.spaces import from_hex, to_bytes
from tonewright.world.land.grid import Land
from tonewright.world.scene.emitters import Emitters, Sparks
from tonewright.world.scene.lamps import shining
from tonewright.world.scene.models import Models, shown_model
from tonewright.world.scene.packs import PLAIN_PACK
from tonewright.world.scene.settings import SceneSettings, settings_of
from tonewright.world.scene.styles import Styles, styles_of
from tonewright.world.scene.things import Placed
from tonewright.world.scene.tints import GLOWS_FROM, SceneTints, glow_colours, scene_tints
from tonewright.world.sprites.art import project_sprites

_NOON, _SKY = hour_grade(12), RAMP_NAMES.index("sky")
_EXACT_COLOURS, _EXACT_WEIGHT, _GLOW_WEIGHT, _SPRITE_WEIGHT = 40, 3.0, 20.0, 6.0
_LEAST_FOR_LAMPS = 8
_UNSEEN_WEIGHT = 0.003  # of a ramp that nothing shows, for want of land
Loose = tuple[Bytes, Floats]  # colours with no ramp, and how much each deserves a palette entry


def _sprite_ramps(sprites: dict[str, SpriteSettings]) -> tuple[Grown, ...]:
    colours = (colour for sprite in project_sprites(sprites) if sprite.own for colour in sprite.own.colours)
    return tuple(Grown(colour, _SPRITE_WEIGHT, is_sprites=True) for colour in colours)


def _loose_colours(exact: tuple[Model, ...], glowing: tuple[Model, ...], inks: tuple[str, ...], hour: Grade) -> Loose:
    """The main colours of models that keep theirs, in shade, in light and as they are; glows; and outlines."""
    own = graded(np.concatenate([np.empty((0, 3)), *(model.main_colours / 255 for model in exact)]), hour)
    lit = to_bytes(np.concatenate([own * np.power(TONE_RATIO, shift) for shift in (0, -1, -2, 1)]))
    lit = np.concatenate([lit, *(model.glow_colours for model in exact)])
    glows = np.concatenate([lit[:0], *(model.glow_colours for model in glowing)])
    groups = {
        _EXACT_WEIGHT: merged_palette(lit, np.ones(len(lit)), _EXACT_COLOURS) if len(lit) else lit,
        _GLOW_WEIGHT: np.unique(glows, axis=0) if len(glows) else glows,
        LOCKED_WEIGHT: to_bytes(np.reshape([from_hex(colour) for colour in inks], (-1, 3))),
    }
    return np.concatenate(list(groups.values())), np.repeat(list(groups), [len(each) for each in groups.values()])


def _exact_colours(models: tuple[Model, ...], hour: Grade) -> ExactColours:
    return ExactColours(np.concatenate([model.main_colours for model in models]), hour)


def _paged(themes: list[Array], added: list[Array]) -> Array:
    """Laid out as `ramp_row` says."""
    if not added:
        return np.concatenate(themes)
    page, pages = len(RAMP_NAMES), []
    for own, more in ((themes[end], added[end]) for end in (0, -1)):
        rows = np.concatenate([own, more, np.zeros_like(own[: -len(more) % page])])
        pages.append(rows.reshape(-1, page, *rows.shape[1:]))
    return np.stack(pages, 1).reshape(-1, *themes[0].shape[1:])


def _weights(themes: tuple[ThemeTones, ...], added: tuple[AddedTones, ...], use: tuple[float, ...]) -> Floats:
    """`use` multiplies those of each of the theme's ramps."""
    shares = np.array(use)[:, None]
    own = [np.where(each.weights < LOCKED_WEIGHT, each.weights * shares, each.weights) for each in themes]
    return _paged(own, [each.weights for each in added])


def _whole(
    pieces: tuple[Colouring, ...], added_tables: tuple[Bytes, ...], names: tuple[str, ...], limit: "_Limit | None"
) -> Colouring:
    """`pieces` and `added_tables` have one for each theme."""
    table = _paged([each.table for each in pieces], list(added_tables))
    if limit is None:
        return Colouring(table, pieces[0].palette, names)
    entries = np.concatenate([each.palette for each in pieces if each.palette is not None])
    return Colouring(*within_limit(table, limit.weights, entries, limit.loose, limit.size, limit.chroma_weight), names)


@dataclass(frozen=True, eq=False)
class _Limit:
    size: int
    chroma_weight: float
    weights: Floats
    loose: Loose


def _ramp_use(settings: SceneSettings, placed: Placed, styles: Styles) -> tuple[float, ...]:
    has_own_look = settings.terrain.shape != "none" or any(p.sprites or p.movers or p.props for p in placed.pages)
    shown = {"sky": 1, "snow": max(theme.snow for theme in settings.themes_shown) * settings.sky.shown}
    if placed.emitters or settings.has_weather("snowfall") or settings.has_weather("rain"):
        shown["snow"] = 1
    shown["foliage"] = settings.has_weather("leaves")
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


def _exact_models(settings: SceneSettings, placed: Placed, models: Models) -> set[str]:
    """Those that show colours with no ramp."""
    shown = _shown_models(settings, placed, models)
    exact = {name for name in shown if settings.packs.get(models[name].pack, PLAIN_PACK).colours == "exact"}
    return exact.difference(placed.wholly_on_ramps)


def _loose(settings: SceneSettings, placed: Placed, models: Models, cache: Cache) -> Loose:
    exact_names = _exact_models(settings, placed, models)
    exact: dict[Model, None] = {}
    glowing: dict[Model, None] = {}
    for name in _shown_models(settings, placed, models):
        (exact if name in exact_names else glowing)[shown_model(models[name])[0]] = None
    inks = tuple(dict.fromkeys(thing.outline_colour for _, thing in placed.restyled if thing.outline_colour))
    return cache.run(_loose_colours, tuple(exact), tuple(glowing), inks, settings.grade if exact else _NOON)


def _sparks(settings: SceneSettings, placed: Placed, cache: Cache) -> Sparks:
    return cache.run(Sparks.of, placed.emitters, settings.has_weather("fireflies"))


def scene_emitters(settings: SceneSettings, placed: Placed, styles: Styles, land: Land, cache: Cache) -> Emitters:
    """Their ramps come last."""
    first = len(settings.ramp_names) + len(cache.run(_sprite_ramps, settings.sprites)) + len(styles.grown)
    return cache.run(Emitters.of, placed.emitters, _sparks(settings, placed, cache), first, land)


def tints_of(settings: SceneSettings, placed: Placed, models: Models, styles: Styles, cache: Cache) -> SceneTints:
    glows: tuple[str, ...] = ()
    if settings.light.glow and settings.darkness > GLOWS_FROM and not settings.prints_pools:
        names = _shown_models(settings, placed, models)
        drawn = (models[name] for name in names if settings.packs.get(models[name].pack, PLAIN_PACK).drawn)
        glows = cache.run(
            glow_colours,
            tuple(shown_model(each)[0] for each in drawn),
            styles.grown + _sparks(settings, placed, cache).grown,
        )
    lit = () if settings.prints_pools else cache.run(shining, placed.lamps, settings.light.hour)
    return cache.run(scene_tints, glows, placed.light_colours if lit else ())


def _following(at_noon: Colouring, tinted: Colouring, hour: Grade) -> Colouring:
    """The sky is what shows the colour of the hour."""
    assert at_noon.palette is not None
    table = dimmed_table(at_noon.table, hour, at_noon.palette)
    table[_SKY] = tinted.table[_SKY]
    return Colouring(table, at_noon.palette)


def _glowing(table: Bytes, added: AddedTones) -> Bytes:
    return np.asarray(table[added.glows])


def _with_glows(table: Bytes, at_noon: Bytes, added: AddedTones) -> Bytes:
    return np.where(added.glows[:, None, None], at_noon, table)


def _tables(
    settings: SceneSettings, theme: ThemeTones, added: AddedTones | None, hour: Grade, size: int | None, cache: Cache
) -> tuple[Colouring, Bytes | None]:
    """One theme's colouring at an hour, and the table of the ramps that are added to it."""
    run, pixel, own = cache.run, settings.look.pixel, settings.look.traits.has_palette and settings.look.pixel.palette
    more = at_noon = None
    if own and pixel.tints_palette and hour != _NOON:
        fitted, glows = run(fitted_colouring, theme, _NOON, own, slot="noon"), None
        if added and fitted.palette is not None:
            at_noon = run(fitted_table, added.daylit, added.locks, theme, _NOON, fitted.palette, slot="noon")
            more, glows = run(tinted_table, at_noon, hour), run(_glowing, at_noon, added)
        piece = run(tinted_colouring, fitted, theme, hour, glows)
    elif own:
        piece = run(fitted_colouring, theme, hour, own)
        follows = pixel.follows_ramps and hour != _NOON
        if follows:
            piece = run(_following, run(fitted_colouring, theme, _NOON, own, slot="noon"), piece, hour)
        if added and (palette := run(fitted_colouring, theme, _NOON, own, slot="noon").palette) is not None:
            at_noon = run(fitted_table, added.daylit, added.locks, theme, _NOON, palette, slot="noon")
            more = (
                run(dimmed_table, at_noon, hour, palette)
                if follows
                else run(fitted_table, added.daylit, added.locks, theme, hour, palette)
            )
    else:
        grade = settings.ground.grade if settings.look.traits.has_palette else 0  # a palette must hold the graded tones
        fog = max(settings.sky.fog, MIST_COVER * settings.has_weather("mist"))
        piece = run(build_colouring, theme, hour, size, pixel.chroma_weight, fog, grade)
        if added:
            more, at_noon = (run(graded_table, added.daylit, at, grade, slot=n) for n, at in enumerate((hour, _NOON)))
    cache.sweep()
    return piece, run(_with_glows, more, at_noon, added) if added and more is not None and at_noon is not None else None


def scene_colouring(settings: SceneSettings, placed: Placed, models: Models, cache: Cache) -> Colouring:
    run, pixel, has_palette = cache.run, settings.look.pixel, settings.look.traits.has_palette
    styles, backdrop = (
        scene_styles(settings, placed, models, cache),
        None if settings.sky.shown else settings.sky.backdrop,
    )
    tints = tints_of(settings, placed, models, styles, cache).tints
    own, grown = (
        tuple(settings.ramps.values()),
        run(_sprite_ramps, settings.sprites) + styles.grown + _sparks(settings, placed, cache).grown,
    )
    shown = list(enumerate(settings.themes_shown))
    themes = tuple(run(ThemeTones.of, theme, settings.seed, backdrop, slot=n) for n, theme in shown)
    added = tuple(run(AddedTones.of, own, grown, theme, slot=n) for n, theme in shown if own or grown)
    weights = run(_weights, themes, added, _ramp_use(settings, placed, styles))

    def at(hour: Grade, size: int | None, limit: _Limit | None, name: str) -> Colouring:
        tables = [
            _tables(settings, theme, added[n] if added else None, hour, size, cache.part(f"{name} {n}"))
            for n, theme in enumerate(themes)
        ]
        more = tuple(table for _, table in tables if table is not None)
        return run(_whole, tuple(piece for piece, _ in tables), more, settings.ramp_names, limit, slot=name)

    most, limit, is_lit = 0, None, bool(tints.glows or tints.lamps)
    if has_palette and not pixel.palette:
        most = min(pixel.colours * (len(themes) if pixel.each_theme else 1), MAX_PALETTE_COLOURS)
        kept = int(most * pixel.lamp_share * settings.darkness) if is_lit or pixel.keeps_lamp_share else 0
        limit = run(_Limit, max(most - kept, 2), pixel.chroma_weight, weights, _loose(settings, placed, models, cache))
    elif has_palette and pixel.tints_palette and settings.grade != _NOON:  # a tinted copy has no colours for lamplight
        most = min(max(2 * len(pixel.palette), len(pixel.palette) + _LEAST_FOR_LAMPS), MAX_PALETTE_COLOURS)
    size = min(pixel.colours, MAX_PALETTE_COLOURS // len(themes)) if has_palette else None
    unlit = at(settings.grade, size, limit, "unlit")
    if not is_lit:
        return unlit
    daylit = at(_NOON, None, None, "daylit").table
    exact = tuple(shown_model(models[name])[0] for name in sorted(_exact_models(settings, placed, models)))
    colours = run(_exact_colours, exact, settings.grade) if exact else None
    return run(with_lamplight, unlit, daylit, weights, tints, settings.darkness, most, pixel.chroma_weight, colours)


def colouring_of(project: Project, cache: Cache) -> Colouring:
    """For whatever needs no more of the scene than that."""
    return scene_colouring(
        settings_of(project, cache),
        cache.run(Placed.of, project.shown_things, cache.part("things")),
        project.models,
        cache,
    )
