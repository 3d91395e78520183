"""A glTF file's animations."""

from collections.abc import Callable
from functools import cache

import numpy as np

from tonewright.exchange.formats.models.gltf.data import Data, GltfData, name_of
from tonewright.exchange.formats.reading import expendable, warn
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import Channel, Clip, Interpolation, LimitError, distinct_names, require_within_limit

_INTERPOLATIONS: dict[str, Interpolation] = {"STEP": "step", "LINEAR": "linear", "CUBICSPLINE": "cubic"}
_COMPONENTS = {"translation": 3, "rotation": 4, "scale": 3, "weights": -1}  # as many weights as the mesh has morphs
_LARGEST = 1e12  # in a key; a few of them multiplied together would overflow


def _clip(
    name: str, given: Data, nodes: range, times_of: Callable[[int], Floats], keys: Callable[[int], Floats]
) -> Clip:
    channels = []
    for channel in given["channels"]:
        target, sampler = channel["target"], given["samplers"][channel["sampler"]]
        if "node" in target and target["path"] in _COMPONENTS:
            times = times_of(sampler["input"])
            interpolation = _INTERPOLATIONS[sampler.get("interpolation", "LINEAR")]
            rows = (len(times), 3) if interpolation == "cubic" else (len(times),)
            values = keys(sampler["output"]).reshape(*rows, _COMPONENTS[target["path"]])
            if np.abs(values).max() > _LARGEST:
                raise ValueError("some of its keys are absurdly large")
            channels.append(Channel(nodes[target["node"]], target["path"], interpolation, times, values))
    return Clip(name, max((float(each.times[-1]) for each in channels), default=0), tuple(channels))


def read_clips(file: GltfData, source: object) -> tuple[Clip, ...]:
    """Reads the animations. Those damaged or past the limit are skipped with a warning: the model is usable."""
    count = 0

    @cache
    def keys(accessor: int) -> Floats:
        nonlocal count
        count += file.count(accessor)
        require_within_limit(count, "keys")
        values = file.accessor(accessor).astype(np.float32)
        if not values.size or not np.isfinite(values).all():
            raise ValueError("some of its keys are missing or not finite")
        return values

    @cache
    def times_of(accessor: int) -> Floats:
        times = keys(accessor)[:, 0]
        if (times[1:] < times[:-1]).any():
            raise ValueError("its keys are out of order")
        return times

    animations = file.json.get("animations", [])
    clips = []
    nodes = range(len(file.json.get("nodes", [])))
    for name, given in zip(distinct_names(map(name_of, animations), "animation"), animations, strict=True):
        try:
            with expendable(source, f"its clip {name!r}"):
                clips.append(_clip(name, given, nodes, times_of, keys))
        except LimitError as error:
            warn(f"{source}: {error}. Its clips from {name!r} on are left out.")
            break
    return tuple(clips)
