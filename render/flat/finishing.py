"""The last steps of a flat picture, which any plain picture can take too. Rows run upward, as in GL."""

import numpy as np
from PIL import Image

from tonewright.projects.links import Link
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Pair, Shot, natural_scale
from tonewright.render.flat.looks import FlatFrame, post_processed
from tonewright.render.flat.printing import printed
from tonewright.render.flat.resampling import PixelGrid, pixel_grid, resized, scale_for_zoom, texels_of
from tonewright.render.tones import source_table
from tonewright.world.arrays import Bytes, smoothstep
from tonewright.world.cache import Cache
from tonewright.world.colour.colouring import Colouring
from tonewright.world.land.painted import LandPaint, with_paint
from tonewright.world.land.terrain import generate_land
from tonewright.world.overlays.sheet import Overlays, picture_box
from tonewright.world.scene.colours import colouring_of

_MISSING = np.full((1, 1, 4), (24, 24, 24, 255), np.uint8)


def enlarged(texels: Bytes, scale: int, size: Pair) -> Bytes:
    return texels if scale == 1 else texels.repeat(scale, 0).repeat(scale, 1)[: size[1], : size[0]]


def _greys(colour: Bytes, sharpness: Bytes | int) -> Bytes:
    greys = np.zeros((*colour.shape[:2], 3), np.uint8)
    greys[..., 0], greys[..., 1] = np.asarray(Image.fromarray(colour).convert("L")), sharpness
    return greys


def finished(
    project: Project, colouring: Colouring, pixels: Bytes, sheet: Bytes | None, scale: int, day: float, view: str
) -> Bytes:
    """Adds the overlays. For a print, `pixels` holds greys and their sharpness, and is then screened."""
    is_print, size = project.look.traits.has_halftone, (pixels.shape[1], len(pixels))
    if sheet is not None:
        over = (
            _greys(sheet[..., :3], 255)
            if is_print
            else post_processed(project.look, colouring, FlatFrame(sheet[..., :3]))
        )
        cover = (sheet[..., 3] > 127) * np.uint8(255) if project.look.traits.has_palette else sheet[..., 3]
        layers = (enlarged(over, scale, size), pixels, enlarged(cover, scale, size))
        pixels = np.asarray(Image.composite(*map(Image.fromarray, layers)))
    return printed(project.look.print, day, pixels) if is_print and view != "unprinted" else pixels


def _through_look(
    project: Project, picture: Image.Image, scale: int, cache: Cache, is_crisp: bool, view: str, seconds: float
) -> Bytes:
    """RGB, top row first. A picture has its own light, so a print of it is always by day."""
    texels = texels_of(picture, scale, is_crisp)
    if project.source.brightness or project.source.contrast:
        texels = source_table(project.source.brightness, project.source.contrast)[texels]
    colouring, look = colouring_of(project, cache), project.look.print
    if project.look.traits.has_halftone:
        up, across = (np.linspace(-1, 1, side, dtype=np.float32) ** 2 for side in texels.shape[:2])
        sharpness = np.clip(1 + look.focus - 0.7 * smoothstep(0.2, 1.6, np.linspace(0, 2, 256)), 0, 1)
        texels = _greys(texels, (255 * sharpness).astype(np.uint8)[((up[:, None] + across) * 127.5).astype(np.uint8)])
    else:
        texels = post_processed(project.look, colouring, FlatFrame(texels))
    land = None
    if any(overlay.kind == "hex_map" for overlay in project.overlays):  # it shows the world that the picture hides
        land = cache.run(
            with_paint, cache.run(generate_land, project.seed, project.terrain), LandPaint.of(project.paint)
        )
    sheet = Overlays.of(project).sheet(cache, picture.size, scale, land, project.camera, seconds)
    return finished(project, colouring, enlarged(texels, scale, picture.size), sheet, scale, 1, view)[::-1]


def _is_crisp(project: Project, grid: PixelGrid, zoom: float, scale: int) -> bool:
    """Whether to sample the source, where averaging would invent colours. `zoom` is pixels shown for each of its own.

    Art is still averaged far below its own size, and where a palette's dither can mix several of its pixels.
    """
    return grid.is_pixel_art and zoom * grid.block >= (scale if project.look.traits.has_palette else 0.5)


def stylized(project: Project, picture: Image.Image, scale: int, cache: Cache) -> Bytes:
    """A picture through the look, at its own size."""
    opaque = picture if picture.mode == "RGB" else picture.convert("RGB")
    grid = pixel_grid(opaque) if scale > 1 and not project.look.traits.has_halftone else PixelGrid()
    if grid.block % scale == 0 and (spare := -picture.height % scale):
        # Texels are counted from the bottom, so a picture that was cut short there is made up to meet its own grid.
        opaque = Image.fromarray(np.pad(np.asarray(opaque), ((0, spare), (0, 0), (0, 0)), "edge"))
    is_crisp = _is_crisp(project, grid, 1, scale)
    return _through_look(project, opaque, scale, cache, is_crisp, "final", 0)[: picture.height]


def _source_grid(link: Link) -> PixelGrid:
    return pixel_grid(Image.fromarray(link.content))


def _source_scale(project: Project, shot: Shot, zoom: int | None) -> int:
    """At a whole zoom, texels are fitted to the source's own pixels, unless coarser ones were asked for."""
    look, natural = project.look.own, natural_scale(project.look, shot.size[1])
    scale = shot.scale or natural
    is_asked_for = scale != natural or look.rows != type(look).model_fields["rows"].default
    return scale if zoom is None or (is_asked_for and scale > zoom) else scale_for_zoom(scale, zoom)


def source_picture(project: Project, shot: Shot, cache: Cache) -> Bytes:
    """The project's source, as large as fits the shot. One that cannot be read is a dark square."""
    link = project.source.picture
    content = _MISSING if link is None or link.content is None else link.content
    left, top, width, height = picture_box(project, shot.size)
    grid, zoom = PixelGrid(), None
    if link and content is not _MISSING and not project.look.traits.has_halftone:
        grid = cache.run(_source_grid, link)
        zoom = grid.zoom((content.shape[1], len(content)), (width, height))
        if not grid.is_pixel_art and (project.look.traits.has_palette or zoom == 1):
            zoom = None  # a photograph keeps the look's own resolution, unless it is simply being enlarged
    scale = _source_scale(project, shot, zoom)
    is_crisp = zoom is not None or _is_crisp(project, grid, width / content.shape[1], scale)
    picture = resized(content, (width, height), is_crisp)
    drawn = _through_look(project, picture, scale, cache, is_crisp, shot.view, shot.time)
    return np.pad(drawn, [(top, shot.size[1] - height - top), (left, shot.size[0] - width - left), (0, 0)])
