"""One side of `releases`, so it uses only what every release has. Each line of input asks for some frames of a pan."""

import json
import sys
import time
from itertools import count

from qtpy.QtCore import QEventLoop

import tonewright
from tonewright.projects.edits import with_values
from tonewright.render.camera import Shot
from tonewright.render.renderer import GLRenderer
from tonewright.world.build import Blueprint

SIZE = (1280, 720)


def pan(project, frame: int) -> dict:
    """To and fro, by 0.2 m a frame."""
    x, y, z = project.camera.target
    return {"camera.target": (x + 0.2 * (abs(frame % 120 - 60) - 30), y, z)}


def serve(draw) -> None:
    frames = count()
    for line in sys.stdin:
        started, spent = time.perf_counter(), time.process_time()
        for _ in range(int(line)):
            draw(next(frames))
        print(json.dumps([time.perf_counter() - started, time.process_time() - spent]), flush=True)


def renderer_alone(file: str) -> None:
    import moderngl

    context = moderngl.create_context(330, standalone=True, backend="egl")
    project, renderer = tonewright.load(file), GLRenderer(context)
    world = renderer.builder.build(Blueprint.of(project))

    def draw(frame: int) -> None:
        renderer.draw(with_values(project, pan(project, frame)), Shot(SIZE, frame / 30), world)
        context.finish()

    serve(draw)


def in_the_editor(file: str) -> None:
    from windows import opened, wait

    with opened(file) as window:
        studio, project, loop = window.studio, window.studio.project, QEventLoop()
        studio.viewport.setFixedSize(*SIZE)
        while not studio.viewport.samples:
            wait(0.2)
        wait(2)
        studio.viewport.frameSwapped.connect(loop.quit)

        def draw(frame: int) -> None:
            studio.document.edit(pan(project, frame), "Pan", "one drag")
            studio.playback.seek(frame / 30)
            loop.exec()

        serve(draw)


if __name__ == "__main__":
    {"renderer": renderer_alone, "editor": in_the_editor}[sys.argv[1]](sys.argv[2])
