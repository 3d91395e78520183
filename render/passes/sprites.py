"""Draws plants, rocks and animals as cards on the texel grid."""

from tonewright.render.job import SPRITE_REACH, Job
from tonewright.render.scenery import Mesh, card_mesh
from tonewright.world.arrays import Floats
from tonewright.world.birds import flying_birds
from tonewright.world.chunks import Chunk
from tonewright.world.placing import thing_instances
from tonewright.world.species import abundance

_WINDOW_STEP = 16  # texels; the culling window moves in steps, so that a small pan reuses its cards


class _Cards:
    """Of each chunk in view, the spots that may be both filled and seen. Software GL pays dearly for each vertex."""

    def __init__(self, job: Job, low: Floats, high: Floats) -> None:
        self.meshes: list[tuple[Chunk, Mesh]] = []
        for chunk in job.chunks_in_view(SPRITE_REACH):
            spots = chunk.spots[job.filling.may_fill(chunk.spots)]
            place = spots["position"] @ job.framing.axes[:2].T
            if len(spots := spots[((place >= low) & (place <= high)).all(1)]):
                self.meshes.append((chunk, card_mesh(job.gpu.context, spots)))

    def release(self) -> None:
        for _, mesh in self.meshes:
            mesh.release()


def _cards_in_view(job: Job) -> _Cards:
    framing, zoom = job.framing, job.project.camera.texels_per_metre
    corner = framing.buffer_origin // _WINDOW_STEP * _WINDOW_STEP
    width, height = job.largest_sprite
    low = corner / zoom - (width / 2 + 1, height + 1)
    high = (corner + framing.buffer_size + _WINDOW_STEP) / zoom + (width / 2 + 1, 1)
    inputs = (job.world, job.filling, framing.axes.tobytes(), low.tobytes(), high.tobytes())
    return job.gpu.kept("cards", inputs, lambda: _Cards(job, low, high))


def draw_sprites(job: Job) -> None:
    program = job.gpu.program("sprite.vert", "sprite.frag")
    for index, (chunk, cards) in enumerate(_cards_in_view(job).meshes):
        piece = job.scenery.piece(chunk)
        if index == 0:
            job.gpu.begin_geometry(job.buffer, program, job.values | piece.values)
        program.update(piece.values)
        cards.draw(program)


def placed_things(job: Job) -> Mesh | None:
    if not (things := job.project.paint.shown_things):
        return None
    instances = job.stages.run(thing_instances, things, job.world.land)
    return job.gpu.kept("things", instances, lambda: card_mesh(job.gpu.context, instances))


def _draw_loose(job: Job, cards: Mesh) -> None:
    """For sprites that belong to no chunk."""
    program = job.gpu.program("sprite.vert", "sprite.frag")
    job.gpu.begin_geometry(job.buffer, program, job.values | job.scenery.piece(job.world.chunks[0]).values)
    cards.draw(program)


def draw_things(job: Job) -> None:
    if cards := placed_things(job):
        _draw_loose(job, cards)


def draw_birds(job: Job) -> None:
    project = job.project
    count = round(project.birds.count * abundance("bird", project.active_theme.plants, project.sprites["bird"]))
    if not count:
        return
    birds, headings = flying_birds(job.world.blueprint.seed, project.birds, count, job.world.land, job.clock)
    heads_left = headings @ job.framing.axes[0, ::2] < 0
    birds["quirk"] = (birds["quirk"] + heads_left) / 2  # the upper half of its range is mirrored
    cards = card_mesh(job.gpu.context, birds)
    _draw_loose(job, cards)
    cards.release()
