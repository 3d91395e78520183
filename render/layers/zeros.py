"""Which uniforms to compile into the shaders as 0. Software GL pays for a branch that is never taken."""

from tonewright.render.camera import Shot
from tonewright.render.layers.scene_uniforms import Uniforms

LEAST_PIXELS = 400_000  # smaller pictures, such as thumbnails, share one set of programs and so compile less
# Each is 0 in most projects and seldom changes, for a change costs a compilation.
_SWITCHES = (
    "from_above", "is_grey", "has_focus", "camera_convergence", "time_loop", "theme_blend", "paint_placing",
    "light_rays_airy", "scatter_fine_pixels",
)  # fmt: skip


def zeros_among(uniforms: Uniforms, shot: Shot) -> tuple[str, ...]:
    if shot.size[0] * shot.size[1] < LEAST_PIXELS:
        return ()
    return tuple(name for name in _SWITCHES if uniforms[name] in (0, (0, 0, 0, 0)))
