"""The G-buffer: all that a look is given."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tonewright.render.camera import Pair
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import RGBA8, Sampler, Target
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.arrays import Array

ATTACHMENTS = (RGBA8, RGBA8, (2, "f4"), RGBA8)
# The sky, with no ramp, as shaders/lib/frame.glsl packs it.
_NO_SURFACE, _NO_DEPTH = np.array([128, 128, 248, 255], np.uint8)[None], np.zeros((1, 2), np.float32)


def _even_strengths(dither: float) -> Array:
    return np.array([[round(dither * 255), 0, 255, 0]], np.uint8)


@dataclass(frozen=True)
class GBuffer:
    size: Pair
    colour: Any  # lit sRGB; alpha is 0 where nothing was drawn, and otherwise holds its shade
    surface: Any  # the view-space normal's x and y, the surface's kind, and its ramp
    depth: Any  # metres along the line of sight, and an object id; where that is 0, it is sky
    strengths: Any  # dither, outline and focus, and then the tone on the ramp
    grid_origin: Pair
    lamplit: Any = None  # where its alpha is 1, the colour that lamps give, edges and all
    mirrored: Any = None  # for water, where in the frame the texel that it mirrors is

    @classmethod
    def of(cls, target: Target, grid_origin: Pair) -> "GBuffer":
        colour, surface, depth, strengths = target.textures
        return cls(target.size, colour, surface, depth, strengths, grid_origin)

    @classmethod
    def of_colour(cls, state: RenderState, colour: Sampler) -> "GBuffer":
        """For a plain picture, with one neutral texel in place of each other attachment."""
        strengths = state.cache.run(_even_strengths, state.scene.settings.look.pixel.dither)
        return cls(
            colour.texture.size,
            colour,
            state.table("no surface", _NO_SURFACE),
            state.table("no depth", _NO_DEPTH),
            state.table("even strengths", strengths),
            (0, 0),
        )

    def uniforms(self) -> Values:
        return {
            "frame_colour": self.colour,
            "frame_surface": self.surface,
            "frame_depth": self.depth,
            "frame_strengths": self.strengths,
            "frame_mirrored": self.mirrored,
            "frame_lamplit": self.lamplit,
            "grid_origin": self.grid_origin,
        }

    def program(self, fragment: str) -> str:
        """The version of a shader that reads this frame."""
        return with_switches(fragment, IS_LAMPLIT=self.lamplit)
