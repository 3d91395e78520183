"""The choices with which models arrive, and what they are unless the user says otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tonewright.exchange.packs.finding import kit_folder
from tonewright.exchange.packs.levels import is_level, is_staged
from tonewright.exchange.packs.names import Names
from tonewright.exchange.packs.rescaling import pack_scale
from tonewright.exchange.packs.sizing import guessed_scale, is_believable, largest
from tonewright.projects.links import Link
from tonewright.projects.settings.models import DEFAULT_PACK
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing

_PLINTH_METRES = 5.5
PLINTH_SIZES = (0.05, 20)  # of a thing


@dataclass(frozen=True)
class PackPlan:
    name: str  # of a new pack, or of one that the pieces join
    scale: float  # which the whole pack takes
    pieces: tuple[Link, ...]
    is_placed: bool = True
    level: Link | None = None  # the piece that arrives as it is laid out
    plinth_size: float | None = None  # of the copy of a lone piece that goes on the plinth


def plinth_of(project: Project) -> Thing | None:
    return next((thing for thing in project.things if thing.kind == "plinth"), None)


def _pack_beside(project: Project, pieces: Sequence[Link]) -> str | None:
    """That of the newest model from the same file, or else from the same folder, or else from the same kit."""
    for key in (lambda path: path, lambda path: path.parent, lambda path: kit_folder(path.parent)):
        packs = {key(model.file.path): model.pack for model in project.models.values()}
        if found := next((packs[each] for piece in pieces if (each := key(piece.path)) in packs), None):
            return found
    return None


def likely_level(pieces: Sequence[Link]) -> Link | None:
    """Among several files, only one with lights or cameras of its own, since a kit's large pieces have many parts."""
    if len(pieces) == 1:
        return pieces[0] if is_level(pieces[0].content) else None
    staged = [piece for piece in pieces if is_staged(piece.content)]
    return staged[0] if len(staged) == 1 else None


def planned(
    project: Project, folder: Path, pieces: Sequence[Link], level: Link | None, *, is_alone: bool, names: Names
) -> PackPlan:
    """`is_alone` says that the import has no other model. `names` are those of packs."""
    joined, first = _pack_beside(project, pieces), pieces[0]
    shared = pack_scale(project, joined) if joined else None
    is_known = any(model.file.path == (level or first).path for model in project.models.values())
    plinth = plinth_of(project) if is_alone and not level else None
    if level:
        scale = level.content.unit
        joins = is_known or shared == scale
    elif plinth:
        scale = float(f"{np.clip(_PLINTH_METRES * plinth.size / largest(first.content), 1e-6, 1e6):.4g}")
        joins = is_known or PLINTH_SIZES[0] <= scale / (shared or scale) <= PLINTH_SIZES[1]
    else:
        joins = is_known or not shared or is_believable(pieces, shared)
        scale = shared if shared and joins else guessed_scale(pieces, asks_neighbours=joins)
    size = scale / shared if plinth and shared and joins else 1
    if joined and shared and joins:
        return PackPlan(joined, shared, tuple(pieces), level=level, plinth_size=size if plinth else None)
    name = names.new(first.path.stem if joined else folder.name, DEFAULT_PACK)
    return PackPlan(name, scale, tuple(pieces), level=level, plinth_size=size if plinth else None)


def pack_names(project: Project) -> Names:
    return Names({*project.packs, *(model.pack for model in project.models.values())})
