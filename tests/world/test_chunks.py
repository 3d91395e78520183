import numpy as np
import pytest

from tonewright.projects.settings.land import Terrain
from tonewright.world.ground.biomes import Climate
from tonewright.world.land.chunks import CHUNK_CELLS, ChunkInputs, build_chunk, chunk_inputs
from tonewright.world.land.fields import land_fields
from tonewright.world.land.terrain import generate_land
from tonewright.world.sprites.scatter import Groves

CLIMATE = Climate("woodland", 0.5, 9)
GROVES = Groves(4, 0.5, 15)


@pytest.fixture(scope="module", params=[CHUNK_CELLS + 1, CHUNK_CELLS + 2, 2 * CHUNK_CELLS, 2 * CHUNK_CELLS + 11])
def land(request):
    return generate_land(4, Terrain(cells=request.param))


@pytest.fixture(scope="module")
def chunks(land):
    return [build_chunk(part, GROVES, CLIMATE) for part in chunk_inputs(land)]


@pytest.fixture(scope="module")
def whole(land):
    everything = slice(0, len(land.levels))
    return build_chunk(ChunkInputs(land, everything, everything), GROVES, CLIMATE)


def sorted_triangles(mesh):
    return sorted(triangle.tobytes() for triangle in mesh.reshape(-1, 3))


@pytest.mark.parametrize("part", ["ground", "water"])
def test_chunks_together_are_the_whole_mesh(chunks, whole, part):
    joined = np.concatenate([getattr(chunk, part) for chunk in chunks])
    assert len(chunks) > 1
    assert len(joined) > 0
    assert sorted_triangles(joined) == sorted_triangles(getattr(whole, part))


def test_chunks_together_have_the_spots_of_the_whole_land(chunks, whole):
    joined = np.concatenate([chunk.spots for chunk in chunks])
    assert len(joined) == len(whole.spots)
    ours, theirs = (spots[np.lexsort(spots["position"].T)] for spots in (joined, whole.spots))
    for field in ours.dtype.names:
        np.testing.assert_allclose(ours[field], theirs[field], atol=1e-4, err_msg=field)


def test_fields_have_no_seams(land, chunks):
    fields = land_fields(land).packed()
    for chunk in chunks:
        column, row = np.subtract(chunk.first, land.first)
        expected = fields[:, row : row + CHUNK_CELLS + 1, column : column + CHUNK_CELLS + 1]
        np.testing.assert_array_equal(chunk.fields, expected)


def test_a_chunks_bounds_hold_all_its_geometry(chunks):
    for chunk in chunks:
        positions = np.concatenate([part["position"] for part in (chunk.ground, chunk.water, chunk.spots)])
        assert (positions >= chunk.bounds[0] - 1e-4).all()
        assert (positions <= chunk.bounds[1] + 1e-4).all()
