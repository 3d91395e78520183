"""Draws imported models."""

from functools import partial

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.things import Thing
from tonewright.render.gpu import Gpu
from tonewright.render.job import Job, steady
from tonewright.render.program import Program, Values, plain
from tonewright.render.scenery import Mesh
from tonewright.shaders.constants import FIRST_MODEL_OBJECT, NO_RAMP
from tonewright.world.arrays import Bytes
from tonewright.world.assets.model import Model
from tonewright.world.colour.daylight import hour_grade
from tonewright.world.scene.models import model_for, placement, prop_extent


class _Uploaded:
    def __init__(self, gpu: Gpu, model: Model) -> None:
        self.mesh, self.textures = Mesh(gpu.context, model.vertices), gpu.new_layers(model.textures)

    def release(self) -> None:
        self.mesh.release()
        self.textures.release()


@steady
def _placed(job: Job) -> list[Thing]:
    return [thing for thing in job.project.shown_things if thing.kind == "model"]


@steady
def _instances(job: Job, only_seen: bool) -> list[tuple[str, Model, Values]]:
    things, land = _placed(job), job.world.land
    x, z, lift, radius, height = np.reshape(
        [(t.x, t.z, t.lift, *prop_extent(job.project, t)) for t in things], (-1, 5)
    ).T
    roots = np.stack([x, land.surface_at(x, z) + lift, z], 1)
    reach = np.stack([1.3 * radius, height, 1.3 * radius], 1)
    is_seen = job.framing.sees(np.stack([roots - reach, roots + reach], 1), 0) | (not only_seen)
    instances = []
    for index in np.flatnonzero(land.contains(x, z) & is_seen).tolist():
        thing = things[index]
        model, scale = model_for(job.project, thing)
        own: Values = {
            "model_matrix": plain(placement(thing, scale)),
            "model_root": plain(roots[index]),
            "model_ramp": RAMP_NAMES.index(thing.ramp) if thing.ramp else NO_RAMP,
            "model_outline": thing.outline,
            "model_object": FIRST_MODEL_OBJECT + index,
        }
        instances.append((thing.model, model, own))
    return instances


def draw_each_model(job: Job, program: Program, only_seen: bool) -> None:
    for index, (name, model, own) in enumerate(_instances(job, only_seen)):
        uploaded = job.gpu.kept(("model", name), model, partial(_Uploaded, job.gpu, model), shared=True)
        values = {**own, "model_textures": uploaded.textures}
        if index == 0:
            program.bind(job.values | values)
        program.update(values)
        uploaded.mesh.draw(program)


def outline_colours(colours: tuple[str | None, ...]) -> Bytes:
    rows = [bytes.fromhex(f"{colour[1:]}ff") if colour else bytes(4) for colour in (*colours, None)]
    return np.frombuffer(b"".join(rows), np.uint8).reshape(1, -1, 4)


@steady
def upload_model_values(job: Job) -> None:
    inks = job.cache.run(outline_colours, tuple(thing.outline_colour for thing in _placed(job)))
    job.values["outline_colours"] = job.gpu.table("outline colours", inks)
    grade = job.cache.run(hour_grade, 12 if job.project.look.kind == "print" else job.project.light.hour)
    job.share({"hour_dark": grade[[1, 2, 3, 0]], "hour_light": grade[4:]})


def draw_models(job: Job) -> None:
    if _placed(job):
        job.gpu.begin_depth_tested(job.buffer)
        draw_each_model(job, job.gpu.program("models/model.vert", "models/model.frag"), only_seen=True)
