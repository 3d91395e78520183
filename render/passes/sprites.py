"""Draws plants, rocks and animals as cards on the texel grid."""

import numpy as np

from tonewright.render.job import SPRITE_REACH, Job
from tonewright.render.scenery import Mesh, card_mesh
from tonewright.world.arrays import Array, Floats
from tonewright.world.birds import flying_birds
from tonewright.world.placing import moving_sprites, standing_sprites
from tonewright.world.scatter import INSTANCE
from tonewright.world.species import abundance

_WINDOW_STEP = 16  # texels; the culling window moves in steps, so that a small pan reuses its cards


def _cards_in_view(job: Job, planes: Floats) -> Mesh:
    """Only the spots that may be both filled and seen. Software GL pays dearly for each vertex."""
    filled = (chunk.spots[job.filling.may_fill(chunk.spots)] for chunk in job.chunks_in_view(SPRITE_REACH))
    spots = np.concatenate([np.empty(0, INSTANCE), *filled])
    width, height = job.sprite_sizes.max(0)
    reach = np.array([width / 2, height, width / 2, 0]) + 1
    return card_mesh(job.gpu.context, spots[(spots["position"] @ planes[:, :3].T + planes[:, 3] >= -reach).all(1)])


def placed_sprites(job: Job) -> Mesh | None:
    if not (things := tuple(thing for thing in job.project.shown_things if not thing.moves)):
        return None
    instances = job.stages.run(standing_sprites, things, job.world.land)
    return job.gpu.kept("things", instances, lambda: card_mesh(job.gpu.context, instances))


def _birds(job: Job) -> Array:
    project = job.project
    count = round(project.birds.count * abundance("bird", project.active_theme.plants, project.sprites["bird"]))
    birds, headings = flying_birds(job.world.blueprint.seed, project.birds, count, job.world.land, job.clock)
    heads_left = headings @ job.framing.axes[0, ::2] < 0
    birds["quirk"] = (birds["quirk"] + heads_left) / 2  # the upper half of its range is mirrored
    return birds


def _creatures(job: Job) -> Array:
    if job.routes is None:
        return np.empty(0, INSTANCE)
    seconds = job.clock.stepped(job.project.creatures.rate)
    return moving_sprites(job.routes, job.world.land, job.clock, seconds, job.framing.axes[0, ::2])


def draw_sprites(job: Job) -> None:
    planes = job.framing.planes(_WINDOW_STEP)
    inputs = (job.world, job.filling, planes.tobytes(), job.sprite_sizes.tobytes())
    generated = job.gpu.kept("cards", inputs, lambda: _cards_in_view(job, planes))
    moving = card_mesh(job.gpu.context, np.concatenate([_birds(job), _creatures(job)]))
    job.draw("sprite.vert", "sprite.frag", filter(None, (generated, placed_sprites(job), moving)))
    moving.release()
