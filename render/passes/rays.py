"""Adds god rays to the frame's colour."""

from dataclasses import replace

from tonewright.render.job import Job

_MOONLIGHT = 0.4


def add_rays(job: Job) -> None:
    project, sun = job.project, job.sun
    strength = project.light.rays.strength * project.active_theme.haze * sun.presence
    if strength > 0:
        target = job.gpu.target("rays", job.framing.buffer_size)
        values = job.values | job.frame.values() | {"ray_strength": strength * (1 if sun.is_day else _MOONLIGHT)}
        job.gpu.fill(target.framebuffer, "rays.frag", values)
        job.frame = replace(job.frame, colour=target.texture)
