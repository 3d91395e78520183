"""Copies finished pictures to a window."""

import moderngl

from tonewright.render.camera import Region
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.textures import Texture
from tonewright.shaders.assembly import with_switches

Colour = tuple[int, int, int]


def present(
    gpu: Gpu, screen: moderngl.Framebuffer, picture: Texture, place: Region, shown: Region, spotlight: Colour | None
) -> None:
    """Draws the part of a picture, resized to `place`, that lies within `shown`. A spotlight dims other colours."""
    screen.viewport = (*shown.offset, *shown.size)
    lit = (*(code / 255 for code in spotlight), 1.0) if spotlight else (0.0,) * 4
    values = {"picture": picture, "picture_offset": place.offset, "place_size": place.size, "spotlight": lit}
    gpu.fill_framebuffer(screen, with_switches("common/present.frag", IS_RESIZED=picture.size != place.size), values)
