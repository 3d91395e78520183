"""Skeletons, skins and clips for glTF. Copies of a model share their meshes and keys, but each has its own nodes."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tonewright.exchange.exports.gltf.glb import Entry, Glb
from tonewright.exchange.exports.gltf.meshes import PartMesh
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import NO_PARENT, Asset, Channel, Clip, Skin, distinct_names
from tonewright.world.assets.posing import sampled
from tonewright.world.assets.transforms import unit_length

_INTERPOLATIONS = {"step": "STEP", "linear": "LINEAR", "cubic": "CUBICSPLINE"}


def _unit_rotations(rotations: Floats) -> Floats:
    rotations = np.nan_to_num(rotations.astype(float))
    return np.where(rotations.any(-1, keepdims=True), unit_length(rotations), (0, 0, 0, 1))


def _lawful(channel: Channel) -> tuple[Floats, Floats, str]:
    """Its times, values and interpolation. glTF wants times that start at 0 or later and never repeat."""
    times, values, interpolation = channel.times.astype("<f4"), channel.values.copy(), channel.interpolation
    if len(repeated := times[1:][times[1:] <= times[:-1]]) or times[0] < 0 or len(times) == 1:
        times = np.unique(np.r_[times, np.nextafter(repeated, -np.inf)].clip(0)).astype("<f4")
        values, interpolation = sampled(channel, times), "step" if interpolation == "step" else "linear"
    if channel.property == "rotation":
        keys = values[:, 1] if interpolation == "cubic" else values
        keys[:] = _unit_rotations(keys)
    return times, values, _INTERPOLATIONS[interpolation]


@dataclass(frozen=True)
class Skeleton:
    """The nodes of one copy."""

    first: int  # the asset's nodes follow in their order
    roots: list[int]
    morphed: dict[int, list[tuple[int, int]]]  # by the asset's node, each node with its mesh, and how many morphs


class Rigs:
    def __init__(self, glb: Glb) -> None:
        self._glb = glb
        self._shared: dict[tuple[bool, tuple[int, ...], bytes], int] = {}
        self._samplers: dict[tuple[Channel, int], Entry] = {}
        self._players: dict[Clip, tuple[str, list[Skeleton]]] = {}

    def _floats(self, values: Floats, are_times: bool = False) -> int:
        """Many channels have the same times, and many clips the same values."""
        rows = np.ascontiguousarray(values, "<f4")
        if (key := (are_times, rows.shape, rows.tobytes())) not in self._shared:
            self._shared[key] = self._glb.accessor(rows, is_bounded=are_times)
        return self._shared[key]

    def _skin(self, skin: Skin, first: int) -> int:
        joints: dict[int, None] = {}
        for joint in (skin.joints + first).tolist():
            joints[self._glb.add_child(joint, {}) if joint in joints else joint] = None  # none may be listed twice
        binds = skin.inverse_binds.copy()
        binds[:, 3] = 0, 0, 0, 1
        return self._glb.add("skins", {"joints": list(joints), "inverseBindMatrices": self._floats(binds.mT)})

    def skeleton(self, asset: Asset, meshes: list[PartMesh]) -> Skeleton:
        glb, nodes = self._glb, asset.nodes
        columns = np.nan_to_num(nodes.translations), _unit_rotations(nodes.rotations), np.nan_to_num(nodes.scales)
        entries: list[Entry] = [
            {"name": name, "translation": translation, "rotation": rotation, "scale": scale}
            for name, translation, rotation, scale in zip(
                nodes.names, *(each.tolist() for each in columns), strict=True
            )
        ]
        first = min(glb.add("nodes", entry) for entry in entries)
        skeleton, skins = Skeleton(first, [], {}), dict[int, int]()
        for node, parent in enumerate(nodes.parents.tolist(), first):
            (skeleton.roots if parent == NO_PARENT else entries[parent].setdefault("children", [])).append(node)
        for each in meshes:
            part = asset.parts[each.part]
            if each.is_skinned and part.skin is not None:
                if part.skin not in skins:
                    skins[part.skin] = self._skin(asset.skins[part.skin], first)
                # It follows its joints alone, so glTF asks that it have no parent.
                holder = glb.add("nodes", {"name": part.name, "mesh": each.mesh, "skin": skins[part.skin]})
            else:
                entries[part.node]["mesh"], holder = each.mesh, first + part.node
            if each.morphs:
                skeleton.morphed.setdefault(part.node, []).append((holder, each.morphs))
        return skeleton

    def give(self, skeleton: Skeleton, model: str, clips: Iterable[Clip]) -> None:
        for clip in dict.fromkeys(clips):
            self._players.setdefault(clip, (model, []))[1].append(skeleton)

    def _sampler(self, channel: Channel, morphs: int) -> Entry:
        if (channel, morphs) not in self._samplers:
            times, values, interpolation = _lawful(channel)
            values = values.reshape(-1, values.shape[-1])
            if morphs:
                values = np.pad(values, ((0, 0), (0, morphs)))[:, :morphs].ravel()
            keys = {"input": self._floats(times, True), "output": self._floats(values), "interpolation": interpolation}
            self._samplers[channel, morphs] = keys
        return self._samplers[channel, morphs]

    def add_animations(self) -> None:
        """One for each clip. A name that an earlier model has taken gets its own model's in front."""
        taken: list[str] = []
        for clip, (model, skeletons) in self._players.items():
            samplers, channels = dict[tuple[Channel, int], int](), []
            for channel in {(each.node, each.property): each for each in clip.channels}.values():
                for skeleton in skeletons:
                    moved = [(skeleton.first + channel.node, 0)]
                    for node, morphs in (
                        skeleton.morphed.get(channel.node, []) if channel.property == "weights" else moved
                    ):
                        sampler = samplers.setdefault((channel, morphs), len(samplers))
                        channels.append({"sampler": sampler, "target": {"node": node, "path": channel.property}})
            if channels:
                taken = distinct_names([*taken, f"{model}|{clip.name}" if clip.name in taken else clip.name], "clip")
                keys = [self._sampler(*each) for each in samplers]
                self._glb.add("animations", {"name": taken[-1], "samplers": keys, "channels": channels})
