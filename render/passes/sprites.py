"""Draws plants, rocks and animals as cards on the texel grid."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from tonewright.render.job import SPRITE_REACH, Job, steady
from tonewright.render.scenery import CARD_VERTICES, Mesh, card_mesh
from tonewright.world.arrays import Array, Floats
from tonewright.world.life.birds import Flocks
from tonewright.world.sprites.placing import moving_sprites, standing_sprites
from tonewright.world.sprites.scatter import INSTANCE
from tonewright.world.sprites.species import abundance

_WINDOW_STEP = 16  # texels; the culling window moves in steps, so that a small pan reuses its cards


def _cards_in_view(job: Job, planes: Floats) -> Mesh:
    """Only the spots that may be both filled and seen, nearest first. Software GL pays dearly for each vertex."""
    chunks = compress(job.world.chunks, job.framing.sees(job.world.chunk_bounds, SPRITE_REACH))
    filled = (chunk.spots[job.filling.may_fill(chunk.spots)] for chunk in chunks)
    spots = np.concatenate([np.empty(0, INSTANCE), *filled])
    width, height = job.sprite_sizes.max(0)
    reach = np.array([width / 2, height, width / 2, 0]) + 1
    spots = spots[(spots["position"] @ planes[:, :3].T + planes[:, 3] >= -reach).all(1)]
    return card_mesh(job.gpu.context, spots[np.argsort(spots["position"] @ job.framing.axes[2], kind="stable")])


@steady
def _generated_sprites(job: Job) -> Mesh:
    planes = job.framing.planes(_WINDOW_STEP)
    inputs = (job.world, job.filling, planes.tobytes(), job.sprite_sizes.tobytes())
    return job.gpu.kept("cards", inputs, lambda: _cards_in_view(job, planes))


@steady
def placed_sprites(job: Job) -> Mesh | None:
    if not (things := tuple(thing for thing in job.project.shown_things if not thing.moves)):
        return None
    instances = job.cache.run(standing_sprites, things, job.world.land)
    return job.gpu.kept("things", instances, lambda: card_mesh(job.gpu.context, instances))


@steady
def _flocks(job: Job) -> Flocks | None:
    project, world = job.project, job.world
    count = round(project.birds.count * abundance("bird", project.active_theme.plants, project.sprites["bird"]))
    inputs = (world.blueprint.seed, project.birds, count, world.land, project.time.loop)
    return job.cache.run(Flocks, *inputs) if count else None


def _moving(job: Job) -> Iterator[Array]:
    clock, right = job.clock, job.framing.axes[0, ::2]
    if flocks := _flocks(job):
        birds, headings = flocks.at(clock.seconds)
        birds["random"] = (birds["random"] + (headings @ right < 0)) / 2  # the upper half of its range is mirrored
        yield birds
    if job.routes:
        yield moving_sprites(job.routes, job.world.land, clock, clock.stepped(job.project.creatures.rate), right)


def _moving_sprites(job: Job) -> Iterator[Mesh]:
    for index, instances in enumerate(_moving(job)):
        mesh = job.gpu.kept(("moving", index), None, lambda: card_mesh(job.gpu.context, np.empty(0, INSTANCE)))
        mesh.rewrite(instances.repeat(CARD_VERTICES))
        yield mesh


def draw_sprites(job: Job) -> None:
    meshes = (_generated_sprites(job), placed_sprites(job), *_moving_sprites(job))
    job.draw("sprites/sprite.vert", "sprites/sprite.frag", filter(None, meshes))
