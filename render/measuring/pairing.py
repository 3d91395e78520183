"""Decides which of a screenshot's ramps goes to each of a project's ramps and swatches."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.models import Swatch
from tonewright.projects.settings.project import Project
from tonewright.render.measuring.ramp_finding import EVEN, MAIN_STEP, Steps, ramp_through, tint_gaps, tints
from tonewright.render.measuring.screenshot import Screenshot
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import graded, hour_grade
from tonewright.world.colour.grown import ThemeGrade, grown_ramps, own_tones, reined_in
from tonewright.world.colour.ramps import LOWEST_TONE
from tonewright.world.colour.spaces import from_hex, to_bytes, to_hex, to_oklab
from tonewright.world.scene.colours import colouring_of
from tonewright.world.scene.packs import PLAIN_PACK, swatches_of

_STEPS = np.arange(5)
INKED_FROM = 0.75  # the darkness of outlines from which ramps end in their colour
_UNUSUAL, _GREY = 0.06, 0.05
_AT_EDGES = 0.02  # the most that a colour counts for, if the middle of the screenshot has none of it
_PLENTY = 0.06  # a share of the screenshot; more does not make a colour a better choice
_DISTINCT = 0.1  # in OKLab; surfaces any nearer in colour run together


@dataclass(frozen=True)
class _Role:
    colour: str  # what it usually is by day
    breadth: float  # how much it prefers a colour that the screenshot has a lot of
    unlike: tuple[str, ...] = ()  # those that it must stand out from
    offsets: tuple[float, ...] = EVEN
    has_outline: bool = False
    otherwise: tuple[str, ...] = ()  # what it is in some other games
    is_even: bool | None = None  # whether it lies in sheets of one colour or is all broken up, if that tells it apart


_LEAVES = (-0.42, -0.3, -0.14, 0.0, 0.08)
_INKED_SPRITE = (-0.6, -0.24, -0.11, 0.0, 0.07)  # its first step is only for outlines, which do the work of deep shade
# In the order of choosing. Turf's third step lies in broad patches, so it stays near the main one.
_ROLES = {
    "ground": _Role("#86b050", 1.5, (), (-0.3, -0.16, -0.06, 0.0, 0.04)),
    "water": _Role("#589cdc", 1.0, ("ground",), (-0.28, -0.17, -0.07, 0.0, 0.12), otherwise=("#7060b8",), is_even=True),
    "foliage": _Role("#70a838", 1.0, ("ground", "water"), _LEAVES, True, ("#f0a038", "#f0a8d0"), False),
    "needles": _Role("#3c8050", 0.7, ("ground", "water"), _LEAVES, True),
    "soil": _Role("#d8ac6c", 1.4, ("ground", "water"), (-0.3, -0.17, -0.08, 0.0, 0.05), otherwise=("#b8b8c4",)),
    "rock": _Role("#a88870", 0.7, ("ground", "water"), (-0.32, -0.2, -0.1, 0.0, 0.08), otherwise=("#9090a0",)),
    "wood": _Role("#94603c", 0.5, ("ground", "foliage"), EVEN, True),
    "fur": _Role("#c07840", 0.3, ("ground",), EVEN, True),
    "bloom": _Role("#e85048", 0.15, ("ground", "foliage")),
    "snow": _Role("#e8ecf4", 0.2, ("water",), (-0.3, -0.2, -0.1, 0.0, 0.05)),
    "sky": _Role("#b4d0ec", 0.5, (), (-0.1, -0.06, -0.03, 0.0, 0.02)),
}
_SURROUNDINGS = ("water", "foliage", "needles")  # which models must stand out from


@dataclass(frozen=True, eq=False)
class Surface:
    """A theme's ramp, or a swatch."""

    name: str
    pack: str | None
    steps: Bytes  # as the project shows them now
    role: _Role
    source: str | None = None  # a swatch's colour in its files

    @property
    def key(self) -> str:
        return self.name if self.pack is None else f"{self.pack}.{self.name}"


@dataclass(frozen=True)
class Reading:
    name: str
    help: str
    breadth: float  # multiplies each role's
    lift: float  # added to the lightness that each role looks for


_BROAD = Reading("Broad", "The screenshot's commonest colours cover the most, starting with the ground.", 1, 0)
_NATURAL = Reading("Natural", "Each thing takes the colour most like its own, so that grass is green.", 0.35, 0)
_PALE = Reading("Pale", "The screenshot's lighter colours.", 0.7, 0.12)
_DARK = Reading("Dark", "The screenshot's darker colours.", 0.7, -0.14)
Pairing = dict[str, Steps]  # by a surface's key


def surfaces_of(project: Project, cache: Cache) -> list[Surface]:
    """The theme's ramps, and then the swatches of placed packs. Those that glow keep their colours."""
    colouring = colouring_of(project, cache.part("colouring"))
    found = [Surface(name, None, colouring.tone(name, _STEPS * 1.0), _ROLES[name]) for name in RAMP_NAMES]
    shown = {thing.model for thing in project.things} | {sprite.model for sprite in project.sprites.values()}
    hour, grade = hour_grade(project.light.hour, project.light.colours), ThemeGrade.of(project.active_theme)
    for pack in sorted({model.pack for name, model in project.models.items() if name in shown and model.file.content}):
        swatches = swatches_of(project, pack, cache.part("swatches"))
        for name, source, share in zip(swatches.names, swatches.sources, swatches.shares, strict=True):
            style = project.packs.get(pack, PLAIN_PACK).swatches.get(name, Swatch())
            colour = from_hex(style.colour) if style.colour else reined_in(source / 255)
            tones = _STEPS + int(own_tones(colour)) - MAIN_STEP - LOWEST_TONE
            steps = to_bytes(graded(grown_ramps(colour[None], grade)[0, tones], hour))
            role = _Role(to_hex(to_bytes(colour)), 0.3 + min(4 * share, 0.7), has_outline=True)
            if not style.glows:
                steps = colouring.tone(style.ramp, _STEPS * 1.0) if style.ramp else steps
                found.append(Surface(name, pack, steps, role, to_hex(source)))
    return found


def _scene_shares(shot: Screenshot) -> Floats:
    """Without a backdrop or outlines, which are no surface's colour. Skies and interfaces keep to the edges."""
    shares = np.minimum(shot.shares, _AT_EDGES) * 0.4 + 0.6 * np.minimum(shot.middle_shares, 1.5 * shot.shares)
    shares[shot.ink] *= 1 - 0.9 * shot.outline
    if shot.backdrop is not None:
        kept = np.interp(shot.points[shot.backdrop, 0], (0.4, 0.6), (0.02, 0.3))  # a pale one sets the picture's key
        shares[np.linalg.norm(shot.points - shot.points[shot.backdrop], axis=1) < 0.045] *= kept
    return np.asarray(shares / shares.sum())


def _hue_choice(shot: Screenshot) -> float:
    """From 0 for a palette that is one ramp, where hue only follows lightness, to 1 where hues can be chosen."""
    weights, own = _scene_shares(shot)[:, None] ** 0.25, tints(shot.points)
    basis = np.vander(shot.points[:, 0], 3) * weights
    unexplained = own * weights - basis @ np.linalg.lstsq(basis, own * weights)[0]
    spread = np.sqrt((unexplained**2).sum() / (weights**2).sum())
    return float(np.clip(spread / 0.03, 0, 1) * min(len(own) / 10, 1) ** 2)


def _blends(shot: Screenshot) -> Floats:
    """A cost for colours that are seen only along smoothed edges, and so are no thing's own."""
    is_blend = (shot.flat_parts < 0.1) & (_scene_shares(shot) < 0.004) & (not shot.is_pixel_art)
    return np.asarray(0.1 * is_blend)


def _misfits(shot: Screenshot, colour: str, lift: float = 0) -> Floats:
    """How unlike a daylight colour each entry is, allowing for the screenshot's own darkness, vividness and cast."""
    usual, own, lightness = to_oklab(from_hex(colour)), tints(shot.points), shot.points[:, 0]
    weights = np.sqrt(_scene_shares(shot))
    weights /= weights.sum()
    cast, middle, choice = weights @ own, min(float(weights @ lightness) + 0.04, 0.68), _hue_choice(shot)
    lightest = np.quantile(
        lightness, 0.93 if shot.is_night else 0.985, weights=weights, method="inverted_cdf"
    )  # short of any lamps
    wanted = np.interp(usual[0], (0.15, 0.66, 0.95), (lightness.min(), middle, max(float(lightest), middle)))
    vividness = float(np.clip(weights @ np.linalg.norm(own - cast, axis=1) / 0.07, 0.3, 1.35))
    tint = tints(usual) * vividness + cast * max(1 - vividness, 0.8 if shot.is_night else 0.3)
    contrast = max(float(np.sqrt(weights @ (lightness - weights @ lightness) ** 2)), 0.08)
    return np.asarray(
        choice * tint_gaps(own, tint) / vividness**0.5
        + 0.085 * np.abs(lightness - wanted - lift * middle / 0.68) / contrast
        + _blends(shot)
    )


def _breadths(shot: Screenshot) -> Floats:
    """The share of each colour, with some of its near kin's."""
    gaps, shares = np.linalg.norm(shot.points[:, None] - shot.points, axis=-1), _scene_shares(shot)
    return np.asarray(shares + 0.5 * (np.exp(-((gaps / 0.07) ** 2)) @ shares - shares))


def _greyness(shot: Screenshot, below: float = _GREY) -> Floats:
    """From 1 for a grey among vivid colours, to 0 for one of those. A screenshot with none has no greys either."""
    chroma, weights = np.linalg.norm(tints(shot.points), axis=1), _scene_shares(shot)
    vivid = float(np.quantile(chroma, 0.9, weights=weights, method="inverted_cdf"))
    return np.asarray(np.interp(chroma, (below, below + 0.02), (1, 0)) * np.interp(vivid, (0.06, 0.1), (0, 1)))


def _grounds(shot: Screenshot) -> list[tuple[Reading, int]]:
    """Each reading that has a ground of its own to offer. The rest must stand out from that."""
    breadth = np.log(_breadths(shot) * (0.4 + shot.flat_parts) + 1e-6)  # ground lies in wide, even fields
    as_turf = _misfits(shot, _ROLES["ground"].colour)
    as_land = np.minimum(as_turf, _misfits(shot, _ROLES["soil"].colour))
    is_water = (_misfits(shot, _ROLES["water"].colour) < as_land - 0.03) & (not shot.is_night)
    lands = tints(to_oklab(np.array([from_hex(_ROLES[each].colour) for each in ("ground", "soil")])))
    off_land = np.interp(tint_gaps(tints(shot.points)[:, None], lands).min(1), (0.05, 0.09), (0, 1))
    # Shade needs darker colours to go to.
    is_darkest = np.arange(len(breadth)) < min(2, len(breadth) - 1)
    broad = (
        breadth
        - 3 * as_land
        - 1.5 * is_water
        - 3 * is_darkest
        - 1.5 * _greyness(shot) * off_land * (not shot.is_night)  # by day, a land of grey reads as snow or ash
        - 5 * np.maximum(_scene_shares(shot) @ shot.points[:, 0] - shot.points[:, 0], 0)
    )
    scores = {
        _BROAD: broad,
        _NATURAL: 0.35 * breadth - 22 * as_turf,
        _PALE: 0.6 * broad + 5 * shot.points[:, 0],
        _DARK: 0.6 * broad - 5 * shot.points[:, 0],
    }
    found, is_free = [], np.ones(len(breadth), bool)
    for reading, score in scores.items():
        if is_free.any():
            found.append((reading, int(np.where(is_free, score, -np.inf).argmax())))
            is_free &= np.linalg.norm(shot.points - shot.points[found[-1][1]], axis=1) > 0.7 * _DISTINCT
    return found


def _is_grey(colour: str) -> bool:
    return bool(np.linalg.norm(tints(to_oklab(from_hex(colour)))) < _GREY)


def readings_of(shot: Screenshot) -> list[Reading]:
    return [reading for reading, _ in _grounds(shot)]


def _corrected(shot: Screenshot, surfaces: list[Surface], picks: Mapping[str, str]) -> dict[str, int]:
    keys = {each.key.lower(): each.key for each in surfaces}
    for key in picks:
        if key.lower() not in keys:
            raise TonewrightError(f"pair: {key!r} is no ramp or swatch here; {suggestion(key, list(keys.values()))}")
        if not re.fullmatch("#[0-9a-fA-F]{6}", picks[key]):
            raise TonewrightError(f"pair: {key}={picks[key]} should be a colour, such as #8dbc25")
    return {keys[key.lower()]: shot.nearest(from_hex(colour) * 255) for key, colour in picks.items()}


def _role_costs(shot: Screenshot, role: _Role, way: Reading) -> Floats:
    costs = _misfits(shot, role.colour, way.lift)
    greys = max(float(_scene_shares(shot) @ _greyness(shot)) - 0.3, 0)  # if most things are, so are stone and paths
    is_usual = tint_gaps(tints(shot.points), tints(to_oklab(from_hex(role.colour)))) < 0.1
    greens = min(float(shot.shares @ (is_usual & (shot.points[:, 1] < -0.05))), 0.05)  # leaves turn only if few are
    for colour in role.otherwise:
        unusual = _UNUSUAL / way.breadth + (-0.3 * greys if _is_grey(colour) else 3 * greens)
        costs = np.minimum(costs, _misfits(shot, colour, way.lift) + unusual + 0.1 * (shot.shares < 0.008))
    if role.is_even is None:
        return costs
    # A lot of a colour, laid on as this thing's would be, is likely to be this thing.
    alike = shot.flat_parts if role.is_even else np.maximum(1 - 3 * shot.flat_parts, 0) * ~is_usual
    return np.asarray(costs - 0.14 * np.minimum(shot.shares * alike / 0.04, 1.5) * (1 - _greyness(shot)))


def _swatch_costs(shot: Screenshot, role: _Role, way: Reading) -> Floats:
    choice, own = _hue_choice(shot), to_oklab(from_hex(role.colour))
    # Walls are mostly in shade, and in a palette of one ramp they would sink to its foot.
    costs = _misfits(shot, role.colour, way.lift + 0.12 * (1 - choice))
    if _is_grey(role.colour):  # stone may turn warm or cool, but not grass green
        turns = tints(shot.points) - tints(own)
        return np.asarray(costs + choice * (np.linalg.norm(turns, axis=1) + 4 * np.maximum(-turns[:, 0] - 0.01, 0)))
    # Paint would rather change its hue than lose it. Greys lean to blue, so a blue needs more to stand out.
    return costs + 0.2 * _greyness(shot, 0.08 if own[2] < 0 else _GREY)


def _mains(shot: Screenshot, roles: dict[str, _Role], way: Reading, ground: int) -> dict[str, int]:
    """Each surface's colour in sunlight. They choose in turn, and keep away from some of those that went before."""
    likeness = np.maximum(1 - np.linalg.norm(shot.points[:, None] - shot.points, axis=-1) / (1.5 * _DISTINCT), 0)
    breadth = np.log(_breadths(shot).clip(1e-6, _PLENTY))
    mains = {"ground": ground} | ({} if shot.backdrop is None else {"sky": shot.backdrop})
    for key, role in roles.items():
        if key in mains:
            continue
        if key in _ROLES:
            near = likeness[[mains[each] for each in role.unlike]].max(0, initial=0)
            costs = _role_costs(shot, role, way) + 0.15 * near
        else:
            near = likeness[[entry for each, entry in mains.items() if each in _SURROUNDINGS or each not in _ROLES]]
            costs = _swatch_costs(shot, role, way) + (0.09 - 0.04 * _hue_choice(shot)) * near.sum(0).clip(0, 2)
        costs -= 0.022 * way.breadth * role.breadth * breadth
        costs[0] += 0.1
        mains[key] = int(costs.argmin())
    return mains


def paired(shot: Screenshot, surfaces: list[Surface], reading: int, picks: Mapping[str, str]) -> Pairing:
    """`reading` counts from 0. `picks` has colours that the user chose; each changes only its own surface."""
    grounds = _grounds(shot)
    if not 0 <= reading < len(grounds):
        raise TonewrightError(f"reading: {reading + 1} should be from 1 to {len(grounds)} for this reference")
    mains = _mains(shot, _ROLES | {each.key: each.role for each in surfaces}, *grounds[reading])
    mains |= _corrected(shot, surfaces, picks)
    is_inked = shot.outline >= INKED_FROM

    def ramp(surface: Surface) -> Steps:
        has_ink = is_inked and surface.role.has_outline
        offsets = _INKED_SPRITE if has_ink and surface.pack is None else surface.role.offsets
        return ramp_through(shot, mains[surface.key], offsets, has_ink)

    return {each.key: ramp(each) for each in surfaces}
