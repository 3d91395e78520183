import numpy as np
import pytest

import tonewright
from tonewright.projects.settings.things import Creatures, Thing
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.clock import Clock
from tonewright.world.land.mesh import face_normals
from tonewright.world.life.blades import blade_field
from tonewright.world.life.routes import routes
from tonewright.world.scene.props import prop_shape

SQUARE = ((0, 0), (8, 0), (8, 8), (0, 8), (0, 1))


@pytest.mark.parametrize("count", [1, 17, 5000, 300_000])
def test_batches_hold_their_blades_and_the_disc_is_even(count):
    field = blade_field(count, 50)
    roots, boxes = field.roots.reshape(-1, 2)[:count], field.bounds.repeat(field.batch, 0)[:count]
    assert (roots >= boxes[:, 0]).all() and (roots <= boxes[:, 1]).all()
    if count > 1000:
        assert (np.hypot(*roots.T) < 25).mean() == pytest.approx(0.25, abs=0.01)
        assert np.median(np.ptp(field.bounds, axis=1)) < 2 * 50 * np.sqrt(np.pi * field.batch / count)


@pytest.mark.parametrize("path", [SQUARE, SQUARE[:3]])
@pytest.mark.parametrize("loop", [0, 3, 40])
def test_a_creature_never_jumps_and_keeps_near_its_pace(path, loop):
    route = routes((Thing(kind="duck", speed=2, path=path),), Creatures(), 0)
    speeds = np.hypot(*np.diff(route.at(Clock(0, loop), np.arange(-5, 90, 0.05))[:, 0], axis=0).T) / 0.05
    assert speeds.max() < 2 * 1.45 and np.median(speeds) == pytest.approx(2, rel=0.4 if loop else 0.01)


def test_a_recorded_walk_waits_at_its_ends():
    route = routes((Thing(kind="walker", x=1, path=((0, 0), (4, 2)), times=(2, 4)),), Creatures(), 0)
    assert route.at(Clock(0), np.array([0, 3, 9]))[:, 0].tolist() == [[1, 0], [3, 1], [5, 2]]


@pytest.mark.parametrize("variant", range(6))
def test_a_stones_faces_look_outward(variant):
    triangles = prop_shape("standing_stone", variant)["position"].reshape(-1, 3, 3).astype(float)
    assert np.einsum("ij,ij", triangles[:, 0], np.cross(triangles[:, 1], triangles[:, 2])) > 0


def test_smooth_land_is_meshed_whole_at_the_heights_it_reports(valley):
    project = tonewright.paint(tonewright.change(valley, {"terrain.shape": "smooth"}), "raise", [(-11, -11)], size=20)
    world = WorldBuilder().build(Blueprint.of(project))
    triangles = np.concatenate([chunk.ground["position"] for chunk in world.chunks]).reshape(-1, 3, 3).astype(float)
    tops = triangles[face_normals(triangles)[:, 1] > 1e-6]
    assert len(tops) == 2 * 80 * 80
    x, y, z = tops.reshape(-1, 3).T
    assert np.allclose(y, world.land.level_at(x, z) * world.land.step, atol=1e-3)
    assert world.land.wet.mean() > 0.02 and 3.5 < (world.land.levels - world.generated.levels).max() < 4.5
