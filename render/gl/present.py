"""Copies finished pictures to a window."""

import moderngl

from tonewright.render.camera import Region
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.textures import Texture

Colour = tuple[int, int, int]


def present(
    gpu: Gpu, screen: moderngl.Framebuffer, picture: Texture, place: Region, shown: Region, spotlight: Colour | None
) -> None:
    """Draws the part of a picture at `place` that lies within `shown`. A spotlight dims every other colour."""
    screen.viewport = (*shown.offset, *shown.size)
    lit = (*(code / 255 for code in spotlight), 1.0) if spotlight else (0.0,) * 4
    gpu.fill_framebuffer(
        screen, "common/present.frag", {"picture": picture, "picture_offset": place.offset, "spotlight": lit}
    )
