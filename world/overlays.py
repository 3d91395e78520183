"""Draws the overlays into one sheet of texels, which then passes through the look."""

import numpy as np
from PIL import Image

from tonewright.projects.settings.printing import Overlay
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Creatures
from tonewright.world.arrays import Bytes
from tonewright.world.clock import Clock
from tonewright.world.hex_map import hex_map
from tonewright.world.land import Land
from tonewright.world.lettering import lettered
from tonewright.world.plates import hand, plate
from tonewright.world.routes import routes
from tonewright.world.screen import Pair, Press
from tonewright.world.stages import Stages

Trail = tuple[tuple[float, float], ...]
_ONE_BIT = 0.42 * 255
_MISSING = np.full((1, 1, 4), (24, 24, 24, 255), np.uint8)


def _drawn(overlay: Overlay, size: Pair, frame: tuple[float, ...], land: Land | None, trail: Trail) -> Image.Image:
    left, top, width, height = frame
    middle, tall = (left + overlay.x * width, top + overlay.y * height), max(round(overlay.size * height), 1)
    sheet = Image.new("RGBA", size, (round(overlay.tone * 255),) * 3 + (0,))
    if overlay.kind in ("title", "text"):
        cover = lettered(overlay.text, tall, size, middle)
        sheet.putalpha(Image.fromarray(cover if overlay.kind == "title" else (cover > _ONE_BIT) * np.uint8(255)))
        return sheet
    if overlay.kind == "hex_map":
        piece = hex_map(land, np.array(trail), max(tall, 9)) if land else plate(_MISSING, tall, ())
    else:
        picture = (
            hand()
            if overlay.picture is None
            else _MISSING
            if overlay.picture.content is None
            else overlay.picture.content
        )
        piece = plate(picture, tall, overlay.marks)
    sheet.paste(piece, (round(middle[0] - piece.width / 2), round(middle[1] - piece.height / 2)))
    return sheet


def overlay_sheet(
    overlays: tuple[Overlay, ...], size: Pair, frame: tuple[float, ...], land: Land | None, trail: Trail
) -> Bytes:
    """RGBA, bottom row first."""
    sheet = Image.new("RGBA", size)
    for overlay in overlays:
        sheet.alpha_composite(_drawn(overlay, size, frame, land, trail))
    return np.ascontiguousarray(np.asarray(sheet)[::-1])


def _trail(project: Project, seconds: float) -> Trail:
    walker = next((thing for thing in project.shown_things if thing.kind == "walker"), None)
    if walker is None or not (route := routes((walker,), Creatures(), 0)):
        return ((walker.x, walker.z) if walker else project.camera.target[::2],)
    clock = Clock(seconds, project.time.loop)
    return tuple(map(tuple, route.at(clock, np.linspace(0, int(clock.seconds), 200))[:, 0].round().tolist()))


def frame_of(project: Project, output: Pair) -> tuple[int, ...]:
    """The left, top, width and height in pixels of what overlays are placed in."""
    press = Press.of(project.look.print, output)
    return (*press.origin, *press.size) if project.look.kind == "print" else (0, 0, *output)


def overlays_of(
    project: Project, stages: Stages, output: Pair, scale: int, land: Land | None, seconds: float
) -> Bytes | None:
    if not project.overlays:
        return None
    has_map = any(overlay.kind == "hex_map" for overlay in project.overlays)
    size, frame = (
        (-(-output[0] // scale), -(-output[1] // scale)),
        tuple(part / scale for part in frame_of(project, output)),
    )
    return stages.run(
        overlay_sheet,
        project.overlays,
        size,
        frame,
        land if has_map else None,
        _trail(project, seconds) if has_map else (),
    )
