"""Fits one skeleton's clips to another with the same bone names, whatever its units, axes and proportions."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import NO_PARENT, Asset, Channel, Clip, Nodes
from tonewright.world.assets.posing import pose
from tonewright.world.assets.transforms import composed, decomposed, quaternion_product, unit_length

_PREFIX = re.compile(r"^(.*[:|]|mixamorig\d*)")
_LEGS = 0.4  # of a skeleton's height
_FEWEST_JOINTS = 8  # a smaller skeleton could match by chance, with a root and little else
_SAME_POSE = np.radians(2)  # summed over the bones


def _keys(names: tuple[str, ...], is_exact: bool) -> dict[tuple[str, int], int]:
    """Nodes that share a name are told apart by their order."""
    seen, keys = Counter[str](), {}
    for node, name in enumerate(names):
        if key := name if is_exact else re.sub(r"[\W_]", "", _PREFIX.sub("", name.lower())):
            keys[key, seen[key]] = node
            seen[key] += 1
    return keys


def matching_nodes(source: Nodes, target: Nodes) -> dict[int, int]:
    """By their very names, or else regardless of case, punctuation and a prefix such as `mixamorig:`."""
    pairs: dict[int, int] = {}
    for is_exact in (True, False):
        theirs, taken = _keys(target.names, is_exact), set(pairs.values())
        for key, node in _keys(source.names, is_exact).items():
            if node not in pairs and key in theirs and theirs[key] not in taken:
                pairs[node] = theirs[key]
    return pairs


def _angles(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.arccos((unit_length(first) * unit_length(second)).sum(-1).clip(-1, 1)))


@dataclass(frozen=True, eq=False)
class _Rest:
    """Where a skeleton's nodes are. Each array has a last row for the world, which `NO_PARENT` picks."""

    places: Floats
    turns: Floats  # [node, 3, 3]
    scales: Floats

    @classmethod
    def of(cls, asset: Asset) -> "_Rest":
        places, rotations, scales = decomposed(np.nan_to_num(np.vstack([pose(asset).matrices, np.eye(4)[None]])))
        turns = composed(np.zeros((1, 3)), rotations, np.ones((1, 3)))[:, :3, :3]
        return cls(places, turns, np.maximum(np.abs(scales).mean(1), 1e-12))


def _quaternion(turn: Floats) -> Floats:
    return np.asarray(decomposed(np.pad(turn, (0, 1))[None])[1][0])


class Retargeting:
    """Each bone turns in the world as its namesake does, and keeps its own length. Keys and their easing are kept."""

    def __init__(self, source: Asset, target: Asset) -> None:
        self._source, self._target = source, target
        self.pairs = matching_nodes(source.nodes, target.nodes)
        self.moved = sorted({each.node for clip in source.clips for each in clip.channels})
        self.unmatched = [node for node in self.moved if node not in self.pairs]

    @property
    def share(self) -> float:
        """Of the nodes that the clips move, or of the target's joints if that is more: it may lack only fingers."""
        matched = {self.pairs[node] for node in self.moved if node in self.pairs}
        joints = {joint for skin in self._target.skins for joint in skin.joints.tolist()}
        return max(len(matched) / max(len(self.moved), 1), len(matched & joints) / max(len(joints), _FEWEST_JOINTS))

    @cached_property
    def _rests(self) -> tuple[_Rest, _Rest]:
        return _Rest.of(self._source), _Rest.of(self._target)

    @cached_property
    def _limbs(self) -> tuple[list[int], list[int], Floats, Floats]:
        """The nodes that hang from the same moving bone in both, and the way to each from it."""
        parents, their_parents, moved = self._source.nodes.parents, self._target.nodes.parents, set(self.moved)
        ours = [
            n for n, m in self.pairs.items() if parents[n] in moved and self.pairs.get(parents[n]) == their_parents[m]
        ]
        theirs, (here, there) = [self.pairs[node] for node in ours], self._rests
        return (
            ours,
            theirs,
            here.places[ours] - here.places[parents[ours]],
            there.places[theirs] - there.places[their_parents[theirs]],
        )

    @cached_property
    def _size(self) -> float:
        """How much larger the target is. Legs decide, so that a stride keeps its feet on the ground."""
        _, theirs, our_limbs, their_limbs = self._limbs
        lengths, heights = np.linalg.norm([our_limbs, their_limbs], axis=-1), self._rests[1].places[theirs, 1]
        if theirs:
            is_leg = (heights <= heights.min() + _LEGS * np.ptp(heights)) & (their_limbs[:, 1] < -lengths[1] / 2)
            for here, there in (lengths[:, is_leg].sum(1), lengths.sum(1)):
                if here > 0 and there > 0:
                    return float(there / here)
        return self._source.unit / self._target.unit

    @cached_property
    def _shares_axes(self) -> bool:
        """Whether bones differ in how they rest, as a T-pose and an A-pose do, and not in how their axes lie."""
        ours, theirs, our_limbs, their_limbs = self._limbs
        local = _angles(self._source.nodes.translations[ours], self._target.nodes.translations[theirs])
        has_length = np.linalg.norm(our_limbs, axis=1) * np.linalg.norm(their_limbs, axis=1) > 0
        return bool((_angles(our_limbs, their_limbs) - local)[has_length].sum() > _SAME_POSE)

    @cached_property
    def _changes(self) -> dict[int, tuple[Floats, Floats]]:
        """For each node, the turn from the target's axes to the source's: for its parent, and for itself."""
        (here, there), nodes = self._rests, self._source.nodes
        turned = {each.node for clip in self._source.clips for each in clip.channels if each.property == "rotation"}
        gaps, changes = {NO_PARENT: np.eye(3)}, {}  # a gap is the turn in the world between the two rest poses
        for node in np.concatenate(nodes.generations).tolist():
            gaps[node] = above = gaps[nodes.parents[node]]
            if (twin := self.pairs.get(node)) is not None:
                if self._shares_axes and node in turned:
                    gaps[node] = here.turns[node] @ there.turns[twin].T
                changes[node] = (
                    here.turns[nodes.parents[node]].T @ above @ there.turns[self._target.nodes.parents[twin]],
                    here.turns[node].T @ gaps[node] @ there.turns[twin],
                )
        return changes

    @cached_property
    def _maps(self) -> dict[tuple[int, str], tuple[Floats, Floats | float]]:
        """By node and property: a matrix for rows of keys, and what is then added."""
        source, target, (here, there) = self._source.nodes, self._target.nodes, self._rests
        maps: dict[tuple[int, str], tuple[Floats, Floats | float]] = {}
        for node in self.pairs.keys() & self.moved:
            twin, (above, own) = self.pairs[node], self._changes[node]
            shift = above * self._size * here.scales[source.parents[node]] / there.scales[target.parents[twin]]
            growth = own**2 * target.scales[twin] / np.where(source.scales[node], source.scales[node], 1)[:, None]
            turn = quaternion_product(quaternion_product(_quaternion(above.T), np.eye(4)), _quaternion(own))
            maps[node, "translation"] = shift, target.translations[twin] - source.translations[node] @ shift
            maps[node, "rotation"], maps[node, "scale"] = (turn, 0), (growth, 0)
        return maps

    def _channel(self, channel: Channel) -> Channel:
        values = channel.values
        if channel.property != "weights":
            matrix, offset = self._maps[channel.node, channel.property]
            is_value = np.array([[0], [1], [0]]) if channel.interpolation == "cubic" else 1  # and not a tangent
            values = np.nan_to_num((values @ matrix + offset * is_value).astype(np.float32))
        return replace(channel, node=self.pairs[channel.node], values=values)

    def fitted(self, clip: Clip) -> Clip:
        with np.errstate(all="ignore"):
            return replace(clip, channels=tuple(self._channel(c) for c in clip.channels if c.node in self.pairs))
