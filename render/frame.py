"""A frame: all that a look is given."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tonewright.render.camera import Pair
from tonewright.render.gpu import RGBA8, Gpu, Texture
from tonewright.shaders.constants import NO_RAMP

ATTACHMENTS = (RGBA8, RGBA8, (2, "f4"), RGBA8)


@dataclass(frozen=True)
class Frame:
    colour: Texture  # lit sRGB; alpha is 0 where nothing was drawn
    surface: Texture  # the view-space normal's x and y, the surface's kind, and its ramp
    depth: Texture  # metres along the line of sight, and an object id; where that is 0, it is sky
    strengths: Texture  # dither, outline and focus, and then the tone on the ramp
    grid_origin: Pair

    @classmethod
    def of_colour(cls, gpu: Gpu, colour: Texture, dither: float) -> "Frame":
        """A frame for a plain picture, with one neutral texel in place of each other attachment."""

        def neutral(name: str, texel: list[float], kind: type) -> Texture:
            return gpu.kept(f"neutral {name}", texel, lambda: gpu.new_texture(np.array([[texel]], kind)))

        return cls(
            colour,
            neutral("surface", [128, 128, 0, NO_RAMP], np.uint8),
            neutral("depth", [0, 0], np.float32),
            neutral("strengths", [round(dither * 255), 0, 255, 0], np.uint8),
            (0, 0),
        )

    def values(self) -> dict[str, Any]:
        textures = {f"frame_{name}": getattr(self, name) for name in ("colour", "surface", "depth", "strengths")}
        return textures | {"grid_origin": self.grid_origin}
