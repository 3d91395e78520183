"""Everything that can be found, and how well it matches what was typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property, partial
from pathlib import Path

from tonewright.editor.frame.docks import Docks
from tonewright.editor.frame.menus import Menus
from tonewright.editor.keys import with_key_names
from tonewright.editor.search.reaching import THING, Reaching
from tonewright.editor.storage.presets import Presets
from tonewright.projects.presets import SUFFIX, built_in_presets, user_preset_files
from tonewright.projects.schema import ANY_KEY, Spec, all_settings, children, describe
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.things import Thing

_SPELLINGS = {"color": "colour", "gray": "grey", "center": "centre"}
# What the settings under each name belong to, where their place says it poorly. The longest that fits counts.
_SUBJECTS = {
    "look.edges": "whole picture",
    "sprites": "one sprite",
    "models": "one model",
    "packs": "one pack",
    f"packs.{ANY_KEY}.swatches": "one swatch",
    "themes": "theme",
    **{f"themes.{ANY_KEY}.ramps.{name}": f"{name} ramp" for name in RAMP_NAMES},
    "ramps": "your own ramp",
    "bookmarks": "bookmark",
    "export.sheet": "sprite sheet",
    "export.sheet_details": "sprite sheet",
    "export.sheet_details.cuts": "one clip of a sprite sheet",
    "export.sheets": "saved sprite sheet",
    f"export.sheets.{ANY_KEY}.cuts": "one clip of a saved sprite sheet",
    "look.kind": "pixel, print or plain",
    "theme.preset": "which one",
    "workspace": "workspace",
    "view": "show in the view",
    "new": "example",
}


def _words(text: str) -> list[str]:
    text = text.casefold()
    for other, ours in _SPELLINGS.items():
        text = text.replace(other, ours)
    return re.findall(r"[^\W_]+", text)


@dataclass(frozen=True)
class Entry:
    label: str
    place: str
    help: str
    name: str  # a setting's, or a command's id
    go: Callable[[], object]
    icon: str
    is_enabled: bool = True
    is_minor: bool = False  # it comes after its equals
    subject: str = ""  # which tells it from others with its label

    @property
    def title(self) -> str:
        return f"{self.label} ({self.subject})" if self.subject else self.label

    @cached_property
    def words(self) -> tuple[list[str], ...]:
        """Those that count most come first."""
        return _words(self.label), _words(f"{self.place} {self.subject} {self.name}"), _words(self.help)

    def distance(self, words: Sequence[str]) -> float | None:
        """None unless each of `words` begins one of its own."""
        total = 0.0
        for word in words:
            costs = (
                2 * rank + 0.7 * (own != word)
                for rank, owns in enumerate(self.words)
                for own in owns
                if own.startswith(word) or own == word.removesuffix("s")
            )
            if (cost := min(costs, default=None)) is None:
                return None
            total += cost
        unasked = sum(not own.startswith(tuple(words)) for own in self.words[0])
        return total + 0.2 * unasked + 0.5 * self.is_minor + (not self.is_enabled)


def matches(entries: Sequence[Entry], text: str) -> list[Entry]:
    """Best first. If nothing matches, slips of the finger are forgiven."""

    def ranked(words: list[str]) -> list[Entry]:
        found = [(entry, distance) for entry in entries if (distance := entry.distance(words)) is not None]
        return [entry for entry, _ in sorted(found, key=lambda pair: (not is_named(pair[0]), pair[1]))]

    def is_named(entry: Entry) -> bool:
        return "." in entry.name and entry.name == text.strip()

    if not (words := _words(text)):
        return []
    if found := ranked(words):
        return found
    known = sorted({word for entry in entries for owns in entry.words for word in owns})
    return ranked([next(iter(get_close_matches(word, known, 1, 0.75)), word) for word in words])


def _plain(help: str) -> str:
    return re.sub(r"\bnull\b", "leaving it unset", help)


def _commands(menus: Menus) -> Iterator[Entry]:
    for command in menus.commands:
        action = menus.actions[command.id]
        place = " ▸ ".join(command.menu.replace("&", "").split("/")) + "".join(
            f"   {with_key_names(key)}" for key in command.shortcuts[:1]
        )
        if command.id != "search":
            label = command.title.replace("&", "")
            yield Entry(label, place, command.help, command.id, action.trigger, "play-outline", action.isEnabled())


def _setting(spec: Spec, reaching: Reaching) -> Entry:
    groups = [describe(spec.keys[: end + 1]).label for end, key in enumerate(spec.keys[:-1]) if key != ANY_KEY]
    go, is_minor = partial(reaching.go_to, spec.path), ANY_KEY in spec.keys or spec.keys[0] == "export"
    return Entry(spec.label, " ▸ ".join(groups), _plain(spec.help), spec.path, go, "tune-variant", is_minor=is_minor)


def _subject(entry: Entry) -> str:
    owners = [owner for owner in _SUBJECTS if f"{entry.name}.".startswith(f"{owner}.")]
    return _SUBJECTS[max(owners, key=len)] if owners else entry.place.split("   ")[0].split(" ▸ ")[-1].lower()


def _told_apart(entries: list[Entry]) -> list[Entry]:
    counts = Counter(entry.label for entry in entries)
    return [replace(entry, subject=_subject(entry)) if counts[entry.label] > 1 else entry for entry in entries]


def all_entries(menus: Menus, docks: Docks, presets: Presets, reaching: Reaching) -> list[Entry]:
    entries = [*_commands(menus)]
    for title in docks.by_title:
        entries.append(Entry(title, "Panel", "", "", partial(docks.bring_forward, title), "dock-right"))
    entries += [_setting(spec, reaching) for spec in all_settings()]
    for spec in children((), Thing):
        name = f"{THING}.{spec.path}"
        go = partial(reaching.go_to, name)
        entries.append(Entry(spec.label, "Selected thing", _plain(spec.help), name, go, "tune-variant", is_minor=True))
    sources: list[str | Path] = [*built_in_presets(), *user_preset_files()]
    for source in sources:
        label = source.name.removesuffix(SUFFIX) if isinstance(source, Path) else source.capitalize()
        entries.append(
            Entry(label, "Apply preset", "", "", partial(presets.apply, source), "palette-outline", is_minor=True)
        )
    return _told_apart(entries)
