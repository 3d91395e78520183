"""The scene passes, in the order that they run."""

from collections.abc import Callable

from tonewright.render.job import Job
from tonewright.render.passes.inputs import gather_settings, upload_tables
from tonewright.render.passes.paint import upload_paint
from tonewright.render.passes.rays import add_rays
from tonewright.render.passes.shadow import draw_shadows
from tonewright.render.passes.sprites import draw_birds, draw_sprites, draw_things
from tonewright.render.passes.terrain import clear_frame, draw_ground, draw_water

SCENE_PASSES: tuple[Callable[[Job], None], ...] = (
    gather_settings,
    upload_tables,
    upload_paint,
    draw_shadows,
    clear_frame,
    draw_sprites,  # before the ground, whose costlier texels they hide
    draw_things,
    draw_birds,
    draw_water,
    draw_ground,
    add_rays,
)
