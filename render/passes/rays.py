"""Adds god rays to the frame's colour."""

from dataclasses import replace

from tonewright.render.job import Job, steady

_MOONLIGHT = 0.4


@steady
def ray_strength(job: Job) -> float:
    project, sun = job.project, job.sun
    return project.light.rays.strength * project.active_theme.haze * sun.presence * (1 if sun.is_day else _MOONLIGHT)


def add_rays(job: Job) -> None:
    if (strength := ray_strength(job)) > 0:
        target = job.gpu.target("rays", job.framing.buffer_size)
        values = job.values | job.frame.values() | {"ray_strength": strength}
        job.gpu.fill(target, "sky/rays.frag", values)
        job.frame = replace(job.frame, colour=target.texture)
