"""What each kind of edit costs, and what it rebuilds."""

import tonewright
from timing import median_ms, report
from tonewright.render.camera import Shot
from tonewright.render.gl.context import standalone_context
from tonewright.render.renderer import GLRenderer
from tonewright.world.build import Blueprint

context = standalone_context()
renderer, valley = GLRenderer(context), tonewright.load("valley")
print(context.info["GL_RENDERER"])


def draw(changes: dict[str, object], time: float = 0, size: tuple[int, int] = (1280, 720)) -> None:
    project = tonewright.change(valley, changes)
    renderer.draw(project, Shot(size, time), renderer.builder.build(Blueprint.of(project)))


def geometry_built() -> int:
    return renderer.builder.cache.builds.total()


def timed_edit(subject: str, setting: str, first: float, step: float) -> None:
    before = geometry_built()
    cost = median_ms(lambda run: draw({setting: first + run * step}), context)
    built = geometry_built() - before
    report(subject, f"{cost:.1f} ms, {built} stages rebuilt", built == 0)


frame = median_ms(lambda run: draw({}, run / 60), context)
report("A frame at 1280×720", f"{frame:.1f} ms")
report("A frame at 3840×2160", f"{median_ms(lambda run: draw({}, run / 60, (3840, 2160)), context):.1f} ms")
timed_edit("A colour edit, and its frame", "themes.temperate.ramps.ground.hue", 60, 3)
timed_edit("A light edit, and its frame", "light.sun.azimuth", 200, 5)
timed_edit("A camera edit, and its frame", "camera.yaw", 0, 15)

seed = median_ms(lambda run: renderer.builder.build(Blueprint.of(tonewright.change(valley, {"seed": 100 + run}))))
is_software = "llvmpipe" in context.info["GL_RENDERER"]
report(
    "Building a new seed's world",
    f"{seed:.0f} ms, {seed / frame:.1f} frames",
    seed <= 3 * frame if is_software else None,
)
