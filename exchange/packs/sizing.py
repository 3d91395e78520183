"""Guesses the scale at which a pack looks right beside a person."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.formats.reading import Record, recording, stamp
from tonewright.exchange.packs.finding import is_hidden, kit_folder
from tonewright.projects.errors import TonewrightError
from tonewright.projects.links import Link
from tonewright.world.assets.model import Model

PERSON_METRES = 1.8
# The usual heights of things that kits name, in metres.
_HEIGHTS = {
    word: metres
    for metres, words in (
        (0.9, "barrel crate chest chair table desk bench sofa bed cabinet"),
        (1.3, "fence car cart"),
        (PERSON_METRES, "character man woman person human knight bookcase wardrobe fridge"),
        (2.4, "door tent well"),
        (3.2, "wall pillar column doorway"),
        (6, "house home cottage tavern building tree"),
        (9, "church tower windmill"),
    )
    for word in words.split()
}
_STYLISED = 2.2  # times its usual height, either way, at which a thing is still believable
_APART = 3.5  # times one kit's scale, from which another is not the same kit
_ROUND = np.outer(10.0 ** np.arange(-7, 7), (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)).ravel()
_LARGE_PIECES = 0.85  # a quantile
_LEAST_ALONE, _LEAST_IN_A_KIT, _MOST, _WANTED = 0.5, 1.6, 30, 5  # metres, for the large pieces
_TINY = 0.15  # metres, for a character
_ENOUGH, _NEIGHBOURS, _QUICK_BYTES = 4, 24, 2**20


def largest(model: Model) -> float:
    return max(float(model.extent.max()), 1e-9)


def large_size(models: Sequence[Model]) -> float:
    """Of the larger pieces, in their own units."""
    return float(np.quantile([largest(model) for model in models], _LARGE_PIECES))


def commonest_unit(models: Sequence[Model]) -> float:
    units = [model.unit for model in models]
    return max(dict.fromkeys(units), key=units.count)


def conversions(models: Sequence[Model], among: Sequence[Model]) -> list[float]:
    """What each model's scale is multiplied by to fit in `among` others, as an FBX in centimetres must among glTFs.

    Files often state a unit that they were not made in, so it counts only where the sizes bear it out.
    """
    unit = commonest_unit(among)
    usual = float(np.median([largest(model) for model in among if model.unit == unit]))
    return [
        min((1, model.unit / unit), key=lambda factor: abs(np.log(largest(model) * factor / usual))) for model in models
    ]


def _usual_height(path: Path) -> float | None:
    words = [word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", path.stem)]
    return next((_HEIGHTS[word] for word in reversed(words) if word in _HEIGHTS), None)


def _rounded(factor: float) -> float:
    return float(_ROUND[np.abs(np.log(_ROUND / factor)).argmin()])


def _votes(pieces: Sequence[Link]) -> list[float]:
    """For each piece whose name is known, the factor that would make it life size."""
    return [
        height / (piece.content.extent[1] * piece.content.unit)
        for piece in pieces
        if (height := _usual_height(piece.path)) and piece.content.extent[1] > 0.1 * largest(piece.content)
    ]


def kits_among(folder: Path, pieces: Sequence[Link]) -> dict[Path, list[Link]]:
    """Subfolders usually sort one kit. Where their pieces are plainly made to different scales, each is a kit."""
    kits: dict[Path, list[Link]] = {}
    for piece in pieces:
        kits.setdefault(kit_folder(piece.path.parent), []).append(piece)
    factors = [np.median(votes) for kit in kits.values() if len(votes := _votes(kit)) >= _ENOUGH]
    return kits if factors and max(factors) > _APART * min(factors) else {folder: list(pieces)}


def _believable_scale(pieces: Sequence[Link]) -> float:
    """By the heights of things whose names are known, or else by the size of the larger pieces."""
    unit = commonest_unit([piece.content for piece in pieces])
    pieces = [piece for piece in pieces if piece.content.unit == unit]
    votes = _votes(pieces)
    metres = large_size([piece.content for piece in pieces]) * unit
    if len(votes) >= len(pieces) / 5:
        wanted = float(np.median(votes))
        fits = [factor for factor in (1, 0.01, 100) if 1 / _STYLISED <= wanted / factor <= _STYLISED]
    else:
        wanted, least = _WANTED / metres, _LEAST_IN_A_KIT if len(pieces) >= _ENOUGH else _LEAST_ALONE
        fits = [factor for factor in (1, 0.01, 0.001) if least <= metres * factor <= _MOST]
    return float(f"{np.clip((fits[0] if fits else _rounded(wanted)) * unit, 1e-6, 1e6):.4g}")


def _neighbours(pieces: Sequence[Link]) -> list[Link]:
    """Some of the files beside them that are quick to read. An FBX needs a process of its own, so it is not."""
    first, known = pieces[0].path, {piece.path for piece in pieces}
    paths = [
        path
        for path in sorted(first.parent.glob(f"*{first.suffix}") if first.suffix.lower() != ".fbx" else ())
        if path not in known and not is_hidden(path.name) and path.is_file()
    ]
    links = []
    for path in paths[:: len(paths) // _NEIGHBOURS + 1]:
        if sum(found[1] for each in (path, path.with_suffix(".bin")) if (found := stamp(each))) <= _QUICK_BYTES:
            with suppress(TonewrightError), recording(Record()):  # their faults are not this import's
                links.append(Link(path, 0, read_model(path)))
    return links


def is_believable(pieces: Sequence[Link], scale: float) -> bool:
    """A folder of downloads is no kit: its characters may be a hundred times each other's size."""
    sizes = [largest(piece.content) * scale * each for piece in pieces for each in (1, piece.content.unit)]
    return not all(piece.content.asset.skins for piece in pieces) or any(_TINY <= size <= _MOST for size in sizes)


def guessed_scale(pieces: Sequence[Link], asks_neighbours: bool = True) -> float:
    """A few small pieces say little of their kit, so the rest of their folder is asked too."""
    models = [piece.content for piece in pieces]
    size = large_size(models)
    if asks_neighbours and len(pieces) < _ENOUGH and size * commonest_unit(models) < _WANTED:
        kit = [*pieces, *_neighbours(pieces)]
        if len(kit) >= _ENOUGH and 0.1 <= size * (scale := _believable_scale(kit)) <= _MOST:
            return scale
    return _believable_scale(pieces)
