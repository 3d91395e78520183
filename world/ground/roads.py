"""Finds ways across the land that keep to level, dry ground."""

from typing import Any

import numpy as np

from tonewright.world.arrays import Floats, Ints, Mask, blurred, grown
from tonewright.world.ground.biomes import at_tiles
from tonewright.world.land.grid import CELL, Land
from tonewright.world.noise import generator, value_noise

_MOVES = ((0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))  # knights' moves hide the grid
_MOST_ACROSS = 160  # a larger map is searched more coarsely


def travel_cost(land: Land) -> Floats:
    slope = at_tiles(np.hypot(*np.gradient(land.levels * land.step, CELL)))
    rows, columns = np.indices(slope.shape) / 7
    return np.asarray(
        1 + 22 * grown(slope, 1) ** 2 + 6 * at_tiles(blurred(land.wet, 2)) + 1.5 * value_noise(0, columns, rows)
    )


class RoadFinder:
    def __init__(self, land: Land) -> None:
        from scipy.sparse import coo_array

        self._stride = -(-len(land.levels) // _MOST_ACROSS)
        self.cost = travel_cost(land)[:: self._stride, :: self._stride]
        node = np.arange(self.cost.size).reshape(self.cost.shape)
        starts, ends, costs = [], [], []
        for down, right in _MOVES:
            here = np.s_[: -down or None, max(-right, 0) : -right if right > 0 else None]
            there = np.s_[down:, max(right, 0) : right if right < 0 else None]
            starts.append(node[here].ravel())
            ends.append(node[there].ravel())
            costs.append((self.cost[here] + self.cost[there]).ravel() * np.hypot(down, right))
        self._graph = coo_array(
            (np.concatenate(costs), (np.concatenate(starts), np.concatenate(ends))), (node.size,) * 2
        ).tocsr()

    def ways_to(self, tiles: Ints) -> Any:
        """For each node, the next on its way to the nearest of some tiles, given as (row, column)."""
        from scipy.sparse.csgraph import dijkstra

        goals = np.unique(np.ravel_multi_index(tuple((tiles // self._stride).T), self.cost.shape))
        return dijkstra(self._graph, False, goals, return_predecessors=True, min_only=True)[1]

    def follow(self, ways: Any, tile: Ints) -> Floats:
        """A smooth line of (row, column), with points less than a tile apart."""
        nodes = [int(np.ravel_multi_index(tuple(tile // self._stride), self.cost.shape))]
        while ways[nodes[-1]] >= 0:
            nodes.append(int(ways[nodes[-1]]))
        line = np.pad(
            np.stack(np.unravel_index(nodes, self.cost.shape), 1) * float(self._stride), ((2, 2), (0, 0)), "edge"
        )
        line = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
        along = np.linspace(0, len(line) - 1, len(line) * 6 * self._stride)
        return np.stack([np.interp(along, np.arange(len(line)), axis) for axis in line.T], 1)


def road_tiles(line: Floats, width: float, shape: tuple[int, ...]) -> Mask:
    """The tiles within half of `width`, in tiles, of a line."""
    reach = int(width / 2) + 1
    near = np.rint(line)[:, None] + np.indices((2 * reach + 1,) * 2).reshape(2, -1).T - reach
    near = near[
        (np.linalg.norm(near - line[:, None], axis=-1) <= max(width / 2, 0.75)) & ((near >= 0) & (near < shape)).all(-1)
    ]
    tiles = np.zeros(shape, bool)
    tiles[tuple(near.astype(int).T)] = True
    return tiles


def generated_roads(seed: int, land: Land, count: int) -> Mask:
    """The tiles of `count` roads. Each joins the existing roads to the level site that is farthest from them."""
    finder = RoadFinder(land)
    shape = land.levels[1:, 1:].shape
    tried = generator(seed, "roads").integers(0, shape, (600, 2))
    cost = travel_cost(land)[tuple(tried.T)]
    sites = tried[cost <= np.percentile(cost, 20)]
    network = sites[np.hypot(*(sites - np.divide(shape, 2)).T).argmin()][None]
    roads = np.zeros(shape, bool)
    for _ in range(count):
        site = sites[np.linalg.norm(sites[:, None] - network[::4], axis=-1).min(1).argmax()]
        line = finder.follow(finder.ways_to(network), site)
        roads |= road_tiles(line, 2.3, shape)
        network = np.concatenate([network, np.rint(line).astype(int)])
    return roads
