"""The parts that a character holds. Kits put every weapon in its hands at once, for the user to choose among."""

import re
from collections.abc import Collection

from tonewright.world.assets.asset import Asset

_HOLDERS = ("hand", "weapon", "slot", "grip", "finger")


def held_parts(asset: Asset) -> list[list[str]]:
    """Their names, for each hand."""
    held: dict[int, list[str]] = {}
    for part in asset.parts if asset.skins else ():
        parent = int(asset.nodes.parents[part.node])
        if part.skin is None and parent >= 0 and any(word in asset.nodes.names[parent].lower() for word in _HOLDERS):
            held.setdefault(parent, []).append(part.name)
    return list(held.values())


def rivals(asset: Asset) -> list[list[str]]:
    """Parts that one hand holds at once."""
    return [names for names in held_parts(asset) if len(names) > 1]


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]{3,}", name.lower()))


def spare_parts(asset: Asset, hidden: Collection[str] = ()) -> list[str]:
    """Hiding these leaves one thing in each hand: a sword and a shield, rather than two swords."""
    hands = [shown for names in held_parts(asset) if (shown := [name for name in names if name not in hidden])]
    kept: list[str] = []
    for names in sorted(hands, key=len):
        kept.append(min(names, key=lambda name: len(_words(name) & _words(" ".join(kept)))))
    return [name for names in hands for name in names if name not in kept]
