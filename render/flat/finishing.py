"""The last steps of a flat picture, which any plain picture can take too. Rows run upward, as in GL."""

import numpy as np
from PIL import Image, ImageOps

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Pair, Shot, natural_scale
from tonewright.render.flat.looks import TEXEL_LOOKS, FlatFrame
from tonewright.render.flat.printing import printed
from tonewright.render.tones import source_table
from tonewright.world.arrays import Bytes, smoothstep
from tonewright.world.colouring import Colouring, colouring_of
from tonewright.world.overlays import overlays_of, picture_box
from tonewright.world.painted_land import LandPaint, with_paint
from tonewright.world.stages import Stages
from tonewright.world.terrain import generate_land


def enlarged(texels: Bytes, scale: int, size: Pair) -> Bytes:
    return texels if scale == 1 else texels.repeat(scale, 0).repeat(scale, 1)[: size[1], : size[0]]


def _developed(project: Project, colouring: Colouring, texels: Bytes) -> Bytes:
    return TEXEL_LOOKS[project.look.kind](project, colouring, FlatFrame(texels))


def _greys(colour: Bytes, sharpness: Bytes | int) -> Bytes:
    greys = np.zeros((*colour.shape[:2], 3), np.uint8)
    greys[..., 0], greys[..., 1] = np.asarray(Image.fromarray(colour).convert("L")), sharpness
    return greys


def finished(
    project: Project, colouring: Colouring, pixels: Bytes, sheet: Bytes | None, scale: int, day: float, view: str
) -> Bytes:
    """Adds the overlays. For a print, `pixels` holds greys and their sharpness, and is then screened."""
    is_print, size = project.look.kind == "print", (pixels.shape[1], len(pixels))
    if sheet is not None:
        over = _greys(sheet[..., :3], 255) if is_print else _developed(project, colouring, sheet[..., :3])
        cover = (sheet[..., 3] > 127) * np.uint8(255) if project.look.kind == "pixel" else sheet[..., 3]
        layers = (enlarged(over, scale, size), pixels, enlarged(cover, scale, size))
        pixels = np.asarray(Image.composite(*map(Image.fromarray, layers)))
    return printed(project.look.print, day, pixels) if is_print and view != "unprinted" else pixels


def stylized(
    project: Project, picture: Image.Image, scale: int, stages: Stages, view: str = "final", seconds: float = 0
) -> Bytes:
    """RGB, top row first. A picture has its own light, so a print of it is always by day."""
    opaque = picture if picture.mode == "RGB" else picture.convert("RGB")
    texels = np.asarray(opaque)[::-1] if scale == 1 else np.asarray(ImageOps.flip(opaque).reduce(scale))
    if project.source.brightness or project.source.contrast:
        texels = source_table(project.source.brightness, project.source.contrast)[texels]
    colouring, look = colouring_of(project, stages), project.look.print
    if project.look.kind == "print":
        up, across = (np.linspace(-1, 1, side, dtype=np.float32) ** 2 for side in texels.shape[:2])
        sharpness = np.clip(1 + look.focus - 0.7 * smoothstep(0.2, 1.6, np.linspace(0, 2, 256)), 0, 1)
        texels = _greys(texels, (255 * sharpness).astype(np.uint8)[((up[:, None] + across) * 127.5).astype(np.uint8)])
    else:
        texels = _developed(project, colouring, texels)
    land = None
    if any(overlay.kind == "hex_map" for overlay in project.overlays):  # it shows the world that the picture hides
        land = stages.run(
            with_paint, stages.run(generate_land, project.seed, project.terrain), LandPaint.of(project.paint)
        )
    sheet = overlays_of(project, stages, picture.size, scale, land, seconds)
    return finished(project, colouring, enlarged(texels, scale, picture.size), sheet, scale, 1, view)[::-1]


def source_picture(project: Project, shot: Shot, stages: Stages) -> Bytes:
    """The project's source, as large as fits the shot. One that cannot be read is a dark square."""
    content = project.source.picture.content if project.source.picture else None
    picture = Image.new("RGB", (1, 1), (24, 24, 24)) if content is None else Image.fromarray(content).convert("RGB")
    left, top, width, height = picture_box(project, shot.size)
    scale = shot.scale or natural_scale(project, shot.size[1])
    drawn = stylized(
        project, picture.resize((width, height), Image.Resampling.BOX), scale, stages, shot.view, shot.time
    )
    return np.pad(drawn, [(top, shot.size[1] - height - top), (left, shot.size[0] - width - left), (0, 0)])
