"""Draco's compressed meshes. This runs in a child process."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Array, Ints
from tonewright.world.assets.asset import require_within_limit


@dataclass(frozen=True, eq=False)
class DracoMesh:
    triangles: Ints
    attributes: dict[int, Array]  # by the id that the glTF file knows each by


def decode_draco(streams: list[bytes]) -> list[DracoMesh]:
    import DracoPy

    meshes = []
    count = 0
    for stream in streams:
        mesh = DracoPy.decode(stream)
        triangles = np.asarray(mesh.faces, np.uint32).reshape(-1, 3)
        count += len(triangles)
        require_within_limit(count, "triangles")
        meshes.append(DracoMesh(triangles, {each["unique_id"]: np.array(each["data"]) for each in mesh.attributes}))
    return meshes
