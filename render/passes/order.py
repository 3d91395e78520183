"""The scene passes, in the order that they run."""

from collections.abc import Callable

from tonewright.render.job import Job
from tonewright.render.passes.grass import draw_grass
from tonewright.render.passes.inputs import gather_moment, gather_settings, upload_tables
from tonewright.render.passes.models import draw_models, upload_model_values
from tonewright.render.passes.paint import upload_paint
from tonewright.render.passes.props import draw_props
from tonewright.render.passes.rays import add_rays
from tonewright.render.passes.shadow import draw_shadows
from tonewright.render.passes.sprites import draw_sprites
from tonewright.render.passes.terrain import clear_frame, draw_ground, draw_sky, draw_water, upload_land

Pass = Callable[[Job], None]

INPUT_PASSES: tuple[Pass, ...] = (
    gather_settings,
    gather_moment,
    upload_tables,
    upload_paint,
    upload_land,
    upload_model_values,
)
ISOLATED_PASSES: tuple[Pass, ...] = (*INPUT_PASSES, draw_shadows, clear_frame, draw_props, draw_models)
SCENE_PASSES: tuple[Pass, ...] = (
    *INPUT_PASSES,
    draw_shadows,
    clear_frame,
    draw_sprites,  # what stands on the ground comes first, and hides its costlier texels
    draw_props,
    draw_models,
    draw_grass,
    draw_water,
    draw_ground,
    draw_sky,
    add_rays,
)
