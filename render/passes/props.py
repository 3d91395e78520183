"""Draws solid props."""

from tonewright.render.job import Job, steady
from tonewright.render.scenery import Mesh
from tonewright.world.scene.props import prop_mesh


@steady
def placed_props(job: Job) -> Mesh | None:
    if not (props := tuple(thing for thing in job.project.shown_things if not thing.is_sprite)):
        return None
    vertices = job.cache.run(prop_mesh, props, job.world.land)
    return job.gpu.kept("props", vertices, lambda: Mesh(job.gpu.context, vertices))


def draw_props(job: Job) -> None:
    if mesh := placed_props(job):
        job.draw("models/prop.vert", "models/prop.frag", [mesh])
