"""What the halftone's shaders are told."""

from tonewright.projects.looks.printing import PrintLook
from tonewright.render.camera import Pair
from tonewright.render.layers.scene_uniforms import SceneUniforms
from tonewright.render.layers.texels import Table
from tonewright.world.colour.halftone import PrintLayout, ink_colours, screen_thresholds, tone_table


def print_uniforms(look: PrintLook, output: Pair, day: float) -> SceneUniforms:
    layout = PrintLayout.of(look, output)
    numbers = {
        "print_frame": (*layout.origin, *layout.size),
        "print_grain_amount": layout.grain,
        "print_vignette": layout.vignette,
        "print_corner": layout.corner,
        "print_reach": layout.reach,
        "print_blur": layout.blur,
        "print_softening": layout.softening,
    }
    textures = {
        "print_tones": Table(tone_table(look, day)[:, None]),
        "print_screen": Table(screen_thresholds(look.dot, layout.cell)[..., None]),
        "print_inks": Table(ink_colours(look)),
    }
    return SceneUniforms(numbers, textures)
