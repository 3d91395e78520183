"""Draws the overlays into one sheet of texels, which then passes through the look."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from tonewright.projects.settings.look import Look
from tonewright.projects.settings.overlays import Overlay
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.projects.settings.view import Camera
from tonewright.world.arrays import Bytes
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.halftone import Pair, PrintLayout
from tonewright.world.colour.spaces import to_bytes
from tonewright.world.land.grid import Land
from tonewright.world.life.routes import own_route
from tonewright.world.overlays.hex_map import hex_map
from tonewright.world.overlays.lettering import extent, fitted, text_coverage
from tonewright.world.overlays.plates import hand, plate, plate_width
from tonewright.world.scene.things import Placed

Trail = tuple[tuple[float, float], ...]
Rect = tuple[float, ...]  # left, top, width and height
_TEXT_ROOM = 0.92  # of the frame
_ONE_BIT = 0.42 * 255
_MISSING = np.full((1, 1, 4), (24, 24, 24, 255), np.uint8)


def _picture(overlay: Overlay) -> Bytes:
    if overlay.picture is None:
        return hand()
    return _MISSING if overlay.picture.content is None else overlay.picture.content


def _height(overlay: Overlay, frame: Rect) -> int:
    return max(round(overlay.size * frame[3]), 9 if overlay.kind == "hex_map" else 1)


def _text_layout(overlay: Overlay, frame: Rect) -> tuple[str, int, int]:
    """Its lines, their height, and the width of their edge."""
    text, tall = fitted(overlay.text, _height(overlay, frame), (_TEXT_ROOM * frame[2], _TEXT_ROOM * frame[3]))
    return text, tall, max(round(tall**0.5 / 2), 1)


def box_of(overlay: Overlay, frame: Rect) -> tuple[int, int, int, int]:
    """Where it lies, in texels. Lettering is held inside the frame; a plate or a map may hang over its edge."""
    corner = np.array(frame[:2])
    span = np.array(frame[2:])
    tall = _height(overlay, frame)
    size = np.array([plate_width(_picture(overlay), tall) if overlay.kind == "plate" else tall, tall])
    middle = span * (overlay.x, overlay.y)
    if overlay.kind in ("title", "text"):
        text, tall, edge = _text_layout(overlay, frame)
        size = np.ceil(extent(text, tall)).astype(int) + 2 * edge + 2
        middle = np.clip(middle, size / 2, span - size / 2)
    left, top = np.rint(corner + middle - size / 2).astype(int).tolist()
    return left, top, int(size[0]), int(size[1])


def _lettering(overlay: Overlay, frame: Rect, size: Pair) -> Image.Image:
    """Draws the text with an edge of the opposite tone, so that it is legible on any background."""
    from scipy.ndimage import distance_transform_edt

    text, tall, edge = _text_layout(overlay, frame)
    cover = text_coverage(text, tall, size, (size[0] // 2, size[1] // 2))
    solid = cover > _ONE_BIT
    share = solid if overlay.kind == "text" else cover / 255
    edge_tone = 1.0 if overlay.tone < 0.5 else 0.0
    grey = overlay.tone * share + edge_tone * (1.0 - share)
    alpha = (distance_transform_edt(~solid) <= edge + 0.5) & solid.any()
    return Image.fromarray(to_bytes(np.dstack([grey, grey, grey, alpha])))


def _drawn(overlay: Overlay, size: Pair, frame: Rect, land: Land | None, trail: Trail) -> Image.Image:
    left, top, width, height = box_of(overlay, frame)
    if overlay.kind == "hex_map":
        piece = hex_map(land, np.array(trail), height) if land else plate(_MISSING, height, ())
    elif overlay.kind == "plate":
        piece = plate(_picture(overlay), height, overlay.marks)
    else:
        piece = _lettering(overlay, frame, (width, height))
    sheet = Image.new("RGBA", size)
    sheet.paste(piece, (left, top))
    return sheet


def overlay_sheet(overlays: tuple[Overlay, ...], size: Pair, frame: Rect, land: Land | None, trail: Trail) -> Bytes:
    """RGBA, bottom row first."""
    sheet = Image.new("RGBA", size)
    for overlay in overlays:
        sheet.alpha_composite(_drawn(overlay, size, frame, land, trail))
    return np.ascontiguousarray(np.asarray(sheet)[::-1])


def picture_box(project: Project, output: Pair) -> tuple[int, int, int, int]:
    """The part of the output that is drawn: all of it, or as much as a source picture fills."""
    if not project.source.picture:
        return 0, 0, *output
    content = project.source.picture.content
    own = (1, 1) if content is None else content.shape[1::-1]
    width, height = (max(round(side * min(np.divide(output, own))), 1) for side in own)
    return (output[0] - width) // 2, (output[1] - height) // 2, width, height


def frame_of(look: Look, output: Pair) -> tuple[int, ...]:
    """The left, top, width and height in pixels of what overlays are placed in."""
    layout = PrintLayout.of(look.print, output)
    return (*layout.origin, *layout.size) if look.traits.has_halftone else (0, 0, *output)


@dataclass(frozen=True)
class Overlays:
    """A project's overlays, with what else they depend on."""

    items: tuple[Overlay, ...]
    look: Look
    walker: Thing | None  # the figure that a hex map is centred on
    loop: float

    @classmethod
    def of(cls, project: Project) -> "Overlays":
        return cls(project.overlays, project.look, Placed.of(project.shown_things).walker, project.time.loop)

    def _trail(self, seconds: float, camera: Camera) -> Trail:
        if self.walker is None or not (route := own_route(self.walker)):
            return ((self.walker.x, self.walker.z) if self.walker else camera.target[::2],)
        clock = Clock(seconds, self.loop)
        return tuple(map(tuple, route.at(clock, np.linspace(0, int(clock.seconds), 200))[:, 0].round().tolist()))

    def sheet(
        self, cache: Cache, output: Pair, scale: int, land: Land | None, camera: Camera, seconds: float
    ) -> Bytes | None:
        if not self.items:
            return None
        size = (-(-output[0] // scale), -(-output[1] // scale))
        frame = tuple(part / scale for part in frame_of(self.look, output))
        if any(overlay.kind == "hex_map" for overlay in self.items):
            return cache.run(overlay_sheet, self.items, size, frame, land, self._trail(seconds, camera))
        return cache.run(overlay_sheet, self.items, size, frame, None, ())
