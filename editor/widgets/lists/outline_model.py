"""The outliner's rows: groups first, and then the things that are in none."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import compress, count, groupby
from operator import is_not, ne
from typing import NamedTuple

import numpy as np
from qtpy.QtCore import QItemSelection, QModelIndex, QObject, Qt
from qtpy.QtGui import QColor, QStandardItemModel

from tonewright.editor.dialogs import tooltip
from tonewright.editor.style import FAINT, MUTED, TEXT, WARNING, still_icon
from tonewright.editor.tools.choices import choice_like
from tonewright.editor.widgets.sprite_box import choice_label, kind_icon_name
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import LAMP, Thing
from tonewright.world.land.grid import Land

_Role = Qt.ItemDataRole
HIDDEN, LOCKED, COUNT = (_Role.UserRole + number for number in range(3))


class Row(NamedTuple):
    """All that is shown of a thing or a group. Moving a thing leaves it the same."""

    label: str
    kind: str  # in words
    icon: str
    group: str
    hidden: bool
    locked: bool
    is_outside: bool
    members: int = 0


@lru_cache(256)
def _roles(row: Row) -> dict[int, object]:
    warning = f"\n{'Some of it' if row.members else 'It'} is beyond the edge of the land, and so not drawn."
    return {
        _Role.DisplayRole: row.label,
        _Role.DecorationRole: still_icon("alert", WARNING) if row.is_outside else still_icon(row.icon, MUTED),
        _Role.ForegroundRole: QColor(FAINT if row.hidden else WARNING if row.is_outside else TEXT),
        _Role.ToolTipRole: tooltip(row.kind + warning * row.is_outside),
        HIDDEN: row.hidden,
        LOCKED: row.locked,
        COUNT: row.members,
    }


def _shared_start(first: Iterable[Row], second: Iterable[Row], most: int) -> int:
    return min(next(compress(count(), map(ne, first, second)), most), most)


class OutlineModel(QStandardItemModel):
    """Qt holds the rows, since a view asks a model written in Python about every one whenever one is added."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(0, 1, parent)
        self.groups: list[str] = []  # as listed
        self._project = Project()
        self._land: Land | None = None
        self._filter = ""
        self._rows: list[Row] = []  # for each thing, listed or not
        self._members: dict[str, list[int]] = {"": []}  # the things listed under each group, and under none
        self._listed: dict[str, list[Row]] = {"": []}
        self._headings: dict[str, Row] = {}

    def _rows_of(self, things: Sequence[Thing]) -> list[Row]:
        x, z = np.reshape([(thing.x, thing.z) for thing in things], (-1, 2)).T
        inside = self._land.contains(x, z).tolist() if self._land else [True] * len(things)
        label_of = cache(partial(choice_label, self._project))
        rows = []
        for thing, is_inside in zip(things, inside, strict=True):
            kind, icon = label_of(choice := choice_like(thing)), kind_icon_name(choice)
            is_outside = not (is_inside or thing.kind == LAMP or thing.moves)
            rows.append(Row(thing.name or kind, kind, icon, thing.group, thing.hidden, thing.locked, is_outside))
        return rows

    def follow(self, project: Project, land: Land | None, text: str) -> bool:
        """Lists the things that match `text`. Returns whether any row may have changed."""
        old, things, rows = self._project.things, project.things, self._rows
        is_all_stale = land is not self._land or project.sprites is not self._project.sprites
        self._project, self._land = project, land
        if is_all_stale:
            rows = self._rows_of(things)
        elif len(things) != len(old):
            known = dict(zip(map(id, old), rows, strict=True))
            new = [thing for thing in things if id(thing) not in known]
            known.update(zip(map(id, new), self._rows_of(new), strict=True))
            rows = [known[id(thing)] for thing in things]
        elif things is not old:
            changed = list(compress(count(), map(is_not, old, things)))
            rows = rows.copy()
            for index, row in zip(changed, self._rows_of([things[index] for index in changed]), strict=True):
                rows[index] = row
        if (rows, text) == (self._rows, self._filter):
            return False
        self._rows, self._filter = rows, text
        self._list()
        return True

    def _heading(self, group: str, rows: list[Row]) -> Row:
        hidden, locked = all(row.hidden for row in rows), all(row.locked for row in rows)
        is_outside = any(row.is_outside for row in rows)
        return Row(group, f"A group of {len(rows)}", "folder-outline", group, hidden, locked, is_outside, len(rows))

    def _patch(self, parent: QModelIndex, offset: int, old: list[Row], new: list[Row]) -> None:
        """Changes only the rows between those that the two lists start and end with."""
        shorter = min(len(old), len(new))
        start = _shared_start(old, new, shorter)
        end = shorter - _shared_start(reversed(old), reversed(new), shorter - start)
        if len(old) > shorter:
            self.removeRows(offset + end, len(old) - shorter, parent)
        elif len(new) > shorter:
            self.insertRows(offset + end, len(new) - shorter, parent)
        for place in range(start, end + len(new) - shorter):
            if place >= end or old[place] != new[place]:
                self.setItemData(self.index(offset + place, 0, parent), _roles(new[place]))

    def _list(self) -> None:
        words = self._filter.lower().split()
        members = defaultdict[str, list[int]](list, {"": []})
        for index, row in enumerate(self._rows):
            if not words or all(word in f"{row.label} {row.kind} {row.group}".lower() for word in words):
                members[row.group].append(index)
        listed = {group: [self._rows[index] for index in indices] for group, indices in members.items()}
        headings = {group: self._heading(group, rows) for group, rows in listed.items() if group}
        for place, group in reversed(list(enumerate(self.groups))):
            if group not in headings:
                self.removeRow(place)
        self.groups = sorted(headings, key=lambda group: (group.lower(), group))
        for place, group in enumerate(self.groups):
            if group not in self._headings:
                self.insertRow(place)
                self.insertColumn(0, self.index(place, 0))
            if headings[group] != self._headings.get(group):
                self.setItemData(self.index(place, 0), _roles(headings[group]))
            self._patch(self.index(place, 0), 0, self._listed.get(group, []), listed[group])
        self._patch(QModelIndex(), len(self.groups), self._listed[""], listed[""])
        self._members, self._listed, self._headings = dict(members), listed, headings

    def is_group(self, index: QModelIndex) -> bool:
        return index.isValid() and not index.parent().isValid() and index.row() < len(self.groups)

    def group_at(self, index: QModelIndex) -> str:
        """The group that a row is, or is in."""
        top = index.parent() if index.parent().isValid() else index
        return self.groups[top.row()] if self.is_group(top) else ""

    def _things_in(self, parent: QModelIndex, first: int, last: int) -> list[int]:
        if parent.isValid():
            return self._members[self.groups[parent.row()]][first : last + 1]
        grouped = [index for group in self.groups[first : last + 1] for index in self._members[group]]
        return grouped + self._members[""][max(first - len(self.groups), 0) : max(last + 1 - len(self.groups), 0)]

    def things_at(self, index: QModelIndex) -> list[int]:
        return self._things_in(index.parent(), index.row(), index.row())

    def things_of(self, selection: QItemSelection) -> list[int]:
        spans = (selection.at(number) for number in range(selection.count()))
        return [index for span in spans for index in self._things_in(span.parent(), span.top(), span.bottom())]

    def group_index(self, group: str) -> QModelIndex:
        return self.index(self.groups.index(group), 0) if group in self._headings else QModelIndex()

    def selection_of(self, things: Iterable[int]) -> QItemSelection:
        """Where all of a group is chosen, its own row stands for the rest."""
        places = defaultdict[str, list[int]](list)
        for index in sorted(things):
            group = self._rows[index].group
            members = self._members.get(group, [])
            if members[(place := bisect_left(members, index)) : place + 1] == [index]:
                places[group].append(place + (0 if group else len(self.groups)))
        selection = QItemSelection()
        for group, rows in places.items():
            parent = self.group_index(group)
            if group and len(rows) == len(self._members[group]) > 1:
                selection.select(parent, parent)
                continue
            for _, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
                run = [row for _, row in pairs]
                selection.select(self.index(run[0], 0, parent), self.index(run[-1], 0, parent))
        return selection
