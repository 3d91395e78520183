"""How each copy of a model is coloured: by its pack's swatches, with any changes of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tonewright.projects.limits import MAX_GROWN_RAMPS, MAX_SWATCHES
from tonewright.projects.settings.models import Pack, SwatchStyle
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.cache import Cache
from tonewright.world.colour.added import Grown
from tonewright.world.colour.grown import own_tones, reined_in
from tonewright.world.colour.ramps import NO_RAMP, ramp_row
from tonewright.world.colour.spaces import from_hex, to_bytes, to_hex, to_oklab
from tonewright.world.colour.swatches import LIGHT_CELLS, TINT_CELLS, TONE_LIGHTNESS
from tonewright.world.scene.models import ModelCopies, Models
from tonewright.world.scene.packs import PLAIN_PACK, Swatches, pack_members, pack_swatches

NO_SWATCHES = -1
GLOWING = -1  # in place of a swatch's dither
_AS_IT_IS = SwatchStyle()
_RAMP_TONE = 3.0  # at which a swatch stands on a ramp that it is given
_PACK_WEIGHT, _LEAST_WEIGHT, _PICKED_WEIGHT = 12.0, 1.5, 12.0
Changes = tuple[tuple[str, SwatchStyle], ...]
Style = tuple[int, int, int]  # its row of the table, its pack's place in the lookup, and whether it is drawn


@dataclass(frozen=True, eq=False)
class Styles:
    table: Floats  # [style, swatch]: its ramp's row, the tone that black would have, its outline and its dither
    lookup: Bytes  # each pack's, one below the other, with a row for each lightness
    grown: tuple[Grown, ...]
    named: dict[str, float]  # how much the named ramps are used
    numbers: dict[tuple[str, Changes], Style]  # by pack, and a copy's own changes

    @property
    def are_drawn(self) -> bool:
        return any(is_drawn for _, _, is_drawn in self.numbers.values())


def changes_of(thing: Thing) -> Changes:
    return tuple(sorted(thing.swatches.items(), key=lambda each: each[0]))


def resolved(pack: SwatchStyle, own: SwatchStyle) -> SwatchStyle:
    """A copy's colour replaces its pack's ramp too."""
    look = own if own.colour or own.ramp else pack
    outline, dither = (
        next(each for each in shares if each is not None)
        for shares in ((own.outline, pack.outline, 1.0), (own.dither, pack.dither, 1.0))
    )
    glows = pack.glows if own.glows is None else own.glows
    return SwatchStyle.model_construct(colour=look.colour, ramp=look.ramp, outline=outline, dither=dither, glows=glows)


class _Ramps:
    """Hands out rows of the ramp table."""

    def __init__(self, names: tuple[str, ...], first_grown: int) -> None:
        self._names, self._first = names, first_grown
        self.grown: dict[tuple[str, bool], tuple[int, float]] = {}  # by colour, and whether it glows
        self.named: dict[str, float] = {}

    def given(self, name: str, weight: float) -> int:
        self.named[name] = max(self.named.get(name, 0), weight)
        return ramp_row(self._names.index(name))

    def grown_from(self, colour: str, weight: float, glows: bool = False) -> int:
        if (key := (colour, glows)) not in self.grown and len(self.grown) >= MAX_GROWN_RAMPS:
            wanted = from_hex(colour)
            key = min(self.grown, key=lambda each: np.abs(from_hex(each[0]) - wanted).sum() + (each[1] != glows))
        index, before = self.grown.get(key, (len(self.grown), 0))
        self.grown[key] = index, max(before, weight)
        return ramp_row(self._first + index)


def _style_row(swatches: Swatches, pack: Pack, changes: Changes, ramps: _Ramps) -> Floats:
    row, own, sources = np.zeros((MAX_SWATCHES, 4), np.float32), dict(changes), swatches.sources / 255
    weights = np.maximum(_PACK_WEIGHT * np.sqrt(swatches.shares), _LEAST_WEIGHT).round(1).tolist()
    each_swatch = zip(row, swatches.names, to_oklab(sources)[:, 0], to_bytes(reined_in(sources)), weights, strict=False)
    for cell, name, lightness, source, weight in each_swatch:
        style = resolved(pack.swatches.get(name, _AS_IT_IS), own.get(name, _AS_IT_IS))
        ramp, tone = NO_RAMP, _RAMP_TONE
        if style.ramp and not style.glows:
            ramp = ramps.given(style.ramp, weight)
        elif style.colour or style.glows or pack.colours == "swatches":
            colour = style.colour or to_hex(source)
            ramp = ramps.grown_from(
                colour, _PICKED_WEIGHT if style.colour or style.glows else weight, bool(style.glows)
            )
            tone = float(own_tones(from_hex(colour)))
        cell[:] = ramp, tone - lightness / TONE_LIGHTNESS, style.outline, GLOWING if style.glows else style.dither
    return row


def _styles(
    wanted: tuple[tuple[str, Changes], ...],
    swatches: dict[str, Swatches],
    packs: Mapping[str, Pack],
    whole_ramps: tuple[str, ...],
    ramp_names: tuple[str, ...],
    first_grown: int,
) -> Styles:
    ramps, rows, numbers, places = _Ramps(ramp_names, first_grown), list[Floats](), {}, list(swatches)
    for name in whole_ramps:
        ramps.given(name, _PACK_WEIGHT / 2)
    for name, changes in wanted:
        pack = packs.get(name, PLAIN_PACK)
        numbers[name, changes] = len(rows), places.index(name) if name in swatches else NO_SWATCHES, int(pack.drawn)
        if name in swatches:
            rows.append(_style_row(swatches[name], pack, changes, ramps))
    lookups = [each.lookup for each in swatches.values()] or [np.zeros((LIGHT_CELLS, TINT_CELLS, TINT_CELLS), np.uint8)]
    return Styles(
        np.stack(rows or [np.zeros((MAX_SWATCHES, 4), np.float32)]),
        np.concatenate(lookups).reshape(-1, TINT_CELLS**2, 1),
        tuple(Grown(colour, weight, glows=glows) for (colour, glows), (_, weight) in ramps.grown.items()),
        ramps.named,
        numbers,
    )


def styles_of(
    shown: tuple[str, ...],
    restyled: tuple[Thing, ...],
    models: Models,
    packs: Mapping[str, Pack],
    ramp_names: tuple[str, ...],
    first_grown: int,
    cache: Cache,
) -> Styles:
    """For the `shown` models, and the copies of them that have colours of their own."""
    plain = [(pack, ()) for pack in sorted({models[name].pack for name in shown})]
    wanted = tuple(dict.fromkeys([*plain, *((models[thing.model].pack, changes_of(thing)) for thing in restyled)]))
    members, swatches = cache.run(pack_members, models), {}
    for name, changes in wanted:
        pack = packs.get(name, PLAIN_PACK)
        if name not in swatches and (changes or pack.swatches or pack.colours == "swatches"):
            swatches[name] = pack_swatches(name, members[name], pack, cache)
    whole_ramps = tuple(sorted({thing.ramp for thing in restyled if thing.ramp}))
    return cache.run(_styles, wanted, swatches, packs, whole_ramps, ramp_names, first_grown)


def plain_style(styles: Styles, pack: str) -> Style:
    """Of a copy with no colours of its own."""
    return styles.numbers.get((pack, ()), (0, NO_SWATCHES, 0))


def styled(
    copies: ModelCopies,
    restyled: tuple[tuple[int, Thing], ...],
    models: Models,
    styles: Styles,
    ramp_names: tuple[str, ...],
) -> ModelCopies:
    rows, ids = copies.copies.copy(), copies.ids
    plain = [plain_style(styles, each.pack) for each in models.values()]
    rows["model_style"], rows["model_ramp"] = np.reshape(plain, (-1, 3))[copies.entries], NO_RAMP
    if restyled:
        own = np.array(
            [
                (
                    index,
                    ramp_row(ramp_names.index(thing.ramp)) if thing.ramp else NO_RAMP,
                    *styles.numbers[models[thing.model].pack, changes_of(thing)],
                )
                for index, thing in restyled
            ]
        )
        chosen = np.flatnonzero(np.isin(ids, own[:, 0]))
        own = own[np.searchsorted(own[:, 0], ids[chosen])]
        rows["model_ramp"][chosen], rows["model_style"][chosen] = own[:, 1], own[:, 2:]
    return replace(copies, copies=rows)
