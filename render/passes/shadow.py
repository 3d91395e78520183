"""The sun's shadow map. It is drawn again only when the sun, the world or what stands on it changes."""

import numpy as np

from tonewright.render.camera import axes_facing, overlapping, projected_span
from tonewright.render.gpu import Target
from tonewright.render.job import SPRITE_REACH, Job, steady
from tonewright.render.passes.models import draw_each_model
from tonewright.render.passes.props import placed_props
from tonewright.render.passes.sprites import placed_sprites
from tonewright.render.scenery import Mesh, card_mesh
from tonewright.world.arrays import Floats
from tonewright.world.land.chunks import Chunk
from tonewright.world.sprites.habitats import HABITATS
from tonewright.world.sprites.scatter import INSTANCE

SHADOW_SIZE = 2048
_COVER = [kind for kind, habitat in enumerate(HABITATS) if habitat.style == "cover"]
STOPS = 8  # a window moves by this fraction of its size: whole texels, so that shadows never crawl
_HEADROOM = 8.0  # metres; heights are rounded up to this, so that reshaping the land seldom refits the map
WHOLE_WORLD = 200.0  # metres; a world no wider than this is always covered whole


def sun_axes(job: Job) -> Floats:
    return axes_facing(job.sun.azimuth, job.sun.elevation)


def shadowed_box(job: Job) -> Floats:
    box = job.world.bounds + np.array([[-1], [1]]) * (4, 0, 4)
    box[:, 1] = -_HEADROOM, (box[1, 1] // _HEADROOM + 2) * _HEADROOM
    return np.asarray(box)


def _window(job: Job, axes: Floats) -> tuple[Floats, Floats]:
    """The least and greatest corner, along the sun's axes, of what the map covers."""
    box = shadowed_box(job)
    low, high = projected_span(box, axes)
    if (high - low)[:2].max() <= WHOLE_WORLD:
        return low, high
    seen = job.corners_in_view(*box[:, 1]) @ axes.T
    size = np.ceil(np.ptp(seen, axis=0).round(3) * (1 + 2 / STOPS) / 16) * 16
    middle = np.rint(seen.mean(0) / size * STOPS) * size / STOPS
    follows = (high - low > np.maximum(size, WHOLE_WORLD)) & (True, True, False)
    return np.where(follows, middle - size / 2, low), np.where(follows, middle + size / 2, high)


def _casting_cards(job: Job, chunks: list[Chunk]) -> Mesh:
    spots = np.concatenate(
        [np.empty(0, INSTANCE), *(chunk.spots[job.filling.may_fill(chunk.spots)] for chunk in chunks)]
    )
    return card_mesh(job.gpu.context, spots[~np.isin(spots["kind"], _COVER)])


def _draw_casters(job: Job, target: Target, axes: Floats, low: Floats, high: Floats) -> None:
    casting = overlapping(job.world.chunk_bounds, axes, low - SPRITE_REACH, high + SPRITE_REACH)
    chunks = [job.world.chunks[index] for index in np.flatnonzero(casting) if not job.framing.shot.is_isolated]
    target.framebuffer.clear()
    ground = job.gpu.program("terrain/ground_shadow.vert", "common/depth_only.frag")
    job.gpu.begin_geometry(target, ground, job.values)
    for chunk in [] if job.framing.from_above else chunks:
        job.scenery.piece(chunk).ground.draw(ground)
    sprites = job.gpu.program("sprites/sprite_shadow.vert", "sprites/sprite_shadow.frag")
    job.gpu.begin_geometry(target, sprites, job.values)
    job.gpu.kept("casting cards", (chunks, job.filling), lambda: _casting_cards(job, chunks)).draw(sprites)
    if things := placed_sprites(job):
        things.draw(sprites)
    if not job.framing.from_above and (props := placed_props(job)):
        solids = job.gpu.program("models/prop_shadow.vert", "common/depth_only.frag")
        job.gpu.begin_geometry(target, solids, job.values)
        props.draw(solids)
    if not job.framing.from_above and job.project.models:
        draw_each_model(job, job.gpu.program("models/model_shadow.vert", "models/model_shadow.frag"), only_seen=False)


@steady
def draw_shadows(job: Job) -> None:
    axes = sun_axes(job)
    low, high = _window(job, axes)
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes * (2 / (high - low))[:, None], -(high + low) / (high - low)
    target = job.gpu.target("shadow map", (SHADOW_SIZE, SHADOW_SIZE), formats=(), depth=True)
    job.share({"sun_matrix": matrix.T, "shadow_map": target.depth})

    project = job.project
    plants = [theme.plants for theme in project.themes_shown]
    standing = [thing for thing in project.shown_things if not thing.moves]
    casters = (
        job.world,
        plants,
        project.theme.blend,
        project.sprites,
        project.scatter,
        project.paint,
        project.models,
        standing,
        job.framing.from_above,
        job.framing.shot.is_isolated,
    )
    if target.holds != (inputs := (matrix.tobytes(), *casters)):
        _draw_casters(job, target, axes, low, high)
        target.holds = inputs
