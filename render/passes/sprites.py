"""Draws plants, rocks and animals as cards on the texel grid."""

from tonewright.render.job import SPRITE_REACH, Job
from tonewright.render.scenery import card_mesh
from tonewright.world.birds import flying_birds
from tonewright.world.species import abundance


def draw_sprites(job: Job) -> None:
    program = job.gpu.program("sprite.vert", "sprite.frag")
    for index, piece in enumerate(job.pieces_in_view(SPRITE_REACH)):
        if index == 0:
            job.gpu.begin_geometry(job.buffer, program, job.values | piece.values)
        program.update(piece.values)
        piece.draw_sprites(program, job.rank_limit)


def draw_birds(job: Job) -> None:
    project = job.project
    count = round(project.birds.count * abundance("bird", project.active_theme.plants, project.sprites["bird"]))
    if not count:
        return
    birds, headings = flying_birds(job.world.blueprint.seed, project.birds, count, job.world.land, job.clock)
    heads_left = headings @ job.framing.axes[0, ::2] < 0
    birds["quirk"] = (birds["quirk"] + heads_left) / 2  # the upper half of its range is mirrored
    program = job.gpu.program("sprite.vert", "sprite.frag")
    job.gpu.begin_geometry(job.buffer, program, job.values | job.scenery.piece(job.world.chunks[0]).values)
    mesh = card_mesh(job.gpu.context, birds)
    mesh.draw(program)
    mesh.release()
