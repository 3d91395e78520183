import numpy as np
import pytest

from tonewright.projects.edits import with_values
from tonewright.projects.settings.project import Project
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.sprites.habitats import HABITAT_INDEX, HABITATS


def scattered(changes):
    world = WorldBuilder().build(Blueprint.of(with_values(Project(), changes)))
    return world.land, np.concatenate([chunk.spots for chunk in world.chunks])


def of_habitat(spots, name):
    return spots[spots["kind"] == HABITAT_INDEX[name]]


@pytest.fixture(scope="module")
def valleys():
    return [scattered({"seed": seed}) for seed in range(3)]


def test_spots_stand_on_the_surface(valleys):
    for land, spots in valleys:
        x, y, z = spots["position"].T.astype(float)
        assert land.contains(x, z).all()
        np.testing.assert_allclose(y, land.surface_at(x, z), atol=1e-4)


def test_spots_are_in_water_or_out_as_their_habitat_says(valleys):
    in_water = np.array([habitat.in_water for habitat in HABITATS])
    for land, spots in valleys:
        x, _, z = spots["position"].T.astype(float)
        is_wet = land.is_wet_at(x, z)
        np.testing.assert_array_equal(is_wet, in_water[spots["kind"].astype(int)])


def test_nothing_overhangs_a_cliff_by_half_its_clearance(valleys):
    clearance = np.array([habitat.clearance for habitat in HABITATS])
    for land, spots in valleys:
        x, y, z = spots["position"].T.astype(float)
        reach = clearance[spots["kind"].astype(int)] / 2
        for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            assert np.mean(np.abs(land.surface_at(x + dx * reach, z + dz * reach) - y) > 1e-4) < 0.002


def test_every_habitat_on_the_ground_has_spots(valleys):
    kinds = {int(kind) for _, spots in valleys for kind in np.unique(spots["kind"])}
    assert {HABITATS[kind].name for kind in kinds} == {habitat.name for habitat in HABITATS if habitat.spacing}


@pytest.mark.parametrize("field", ["pick", "rank", "random"])
def test_lookup_values_lie_between_zero_and_one(valleys, field):
    for _, spots in valleys:
        assert 0 <= spots[field].min() < spots[field].max() <= 1


def test_each_chunks_spots_are_in_order_of_rank():
    for chunk in WorldBuilder().build(Blueprint.of(Project())).chunks:
        assert (np.diff(chunk.spots["rank"]) >= 0).all()


def test_theme_density_and_light_move_no_spot(valleys):
    changes = {"theme.preset": "arid", "scatter.density": 0.1, "sprites.oak.enabled": False, "light.hour": 2}
    np.testing.assert_array_equal(scattered({"seed": 0, **changes})[1], valleys[0][1])


def test_more_woodland_adds_trees_and_moves_none():
    sparse, dense = (scattered({"terrain.cells": 40, "scatter.woodland": share})[1] for share in (0.3, 0.8))
    few, many = ({tuple(place) for place in of_habitat(spots, "tree")["position"]} for spots in (sparse, dense))
    assert few < many


def test_dry_land_has_nothing_that_lives_in_water():
    _, spots = scattered({"terrain.cells": 40, "terrain.river.width": 0})
    assert {HABITATS[int(kind)].in_water for kind in np.unique(spots["kind"])} == {False}
