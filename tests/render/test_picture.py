import weakref
from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from tonewright.projects.edits import with_values
from tonewright.projects.looks.pixel import DitherPattern
from tonewright.projects.settings.life import BUILT_IN_SPRITES
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from tonewright.render.camera import Shot
from tonewright.render.passes.terrain import ChunkUpload
from tonewright.render.renderer import GLRenderer
from tonewright.render.tones import palette_shares, tone_histogram
from tonewright.shaders.constants import VIEWS
from tonewright.world.cache import Cache
from tonewright.world.colour.spaces import luma
from tonewright.world.scene.colours import colouring_of

BARE = {f"sprites.{name}.enabled": False for name in BUILT_IN_SPRITES}
CLEAR = {"light.rays.strength": 0, "light.clouds.cover": 0}


def changed(a, b):
    return (a != b).any(-1)


@pytest.mark.parametrize("theme", BUILT_IN_THEMES)
@pytest.mark.parametrize(("hour", "zoom"), [(11, 8), (18.5, 2), (1, 8)])
def test_every_pixel_is_a_palette_colour(draw, valley, theme, hour, zoom):
    changes = {"theme.preset": theme, "light.hour": hour, "camera.texels_per_metre": zoom}
    palette = colouring_of(with_values(valley, changes), Cache()).palette
    assert len(palette) <= 64
    assert palette_shares(draw(changes), palette).sum() == pytest.approx(1)


@pytest.mark.parametrize("colours", [2, 4, 16])
def test_a_small_palette_is_kept_to(draw, colours):
    assert 0.8 * colours <= len(np.unique(draw({"look.pixel.colours": colours}).reshape(-1, 3), axis=0)) <= colours


def test_the_plain_look_is_not_quantised(draw):
    assert len(np.unique(draw({"look.kind": "plain"}).reshape(-1, 3), axis=0)) > 100


@pytest.mark.parametrize("seed", [1, 7, 42])
def test_any_two_themes_differ(draw, seed):
    pictures = [draw({"seed": seed, "theme.preset": theme}).astype(int) for theme in BUILT_IN_THEMES]
    assert min(np.abs(a - b).mean() for a, b in combinations(pictures, 2)) > 12


def test_a_frame_depends_on_nothing_drawn_before_it(draw, renderer, valley):
    for changes in ({"seed": 3}, {"theme.preset": "dusk"}, {"scatter.density": 2}, {"sprites.oak.enabled": False}):
        draw(changes, time=9)
    fresh = GLRenderer(renderer.gpu.context)
    expected = np.asarray(fresh.image(valley, Shot((427, 240), 1.5, 1)))
    fresh.release()
    assert np.array_equal(draw(time=1.5), expected)


@pytest.mark.parametrize("seed", [1, 7, 42])
def test_land_fills_the_frame_and_most_of_it_is_flat_colour(draw, seed):
    assert draw({"seed": seed}, view="depth")[60:180, 107:320].all()
    assert changed(draw({"seed": seed}), draw({"seed": seed, "look.pixel.dither": 0})).mean() < 0.06


def test_each_dither_pattern_is_its_own(draw):
    pictures = {
        draw({"look.pixel.pattern": each, "look.pixel.dither": 1}).tobytes() for each in get_args(DitherPattern)
    }
    assert len(pictures) == len(get_args(DitherPattern))


def test_shadows_and_clouds_only_darken_and_rays_only_brighten(draw):
    base = CLEAR | {"look.kind": "plain", "light.shadows": 0, "look.edges.outline": 0}
    unlit = luma(draw(base))
    for change, sign in (
        ({"light.shadows": 1}, -1),
        ({"light.clouds.cover": 0.5}, -1),
        ({"light.rays.strength": 1}, 1),
    ):
        difference = sign * (luma(draw(base | change)) - unlit)
        assert difference.min() > -1
        assert (difference > 1).mean() > 0.01


@pytest.mark.parametrize("hour", [6, 12, 18])
def test_level_ground_has_no_shadow_acne(draw, hour):
    flat = BARE | CLEAR | {"terrain.levels": 2, "terrain.river.width": 0, "light.hour": hour}
    assert changed(draw(flat), draw(flat | {"light.shadows": 0})).mean() < 0.001


def test_a_low_sun_casts_longer_shadows(draw):
    def shaded(hour):
        return changed(
            draw(CLEAR | {"light.hour": hour}), draw(CLEAR | {"light.hour": hour, "light.shadows": 0})
        ).mean()

    assert shaded(17.5) > 1.5 * shaded(12)


def test_edges_are_one_texel_wide_and_leave_level_ground_alone(draw):
    edges = draw(BARE, view="edges")[..., 0].astype(int)
    for marked in (edges < 64, edges > 192):
        blocks = marked[1:, 1:] & marked[:-1, 1:] & marked[1:, :-1] & marked[:-1, :-1]
        assert 0.002 < marked.mean() < 0.08
        assert blocks.sum() < 0.03 * marked.sum()


@pytest.mark.parametrize("moving", ["water.speed", "wind.speed", "birds.speed"])
def test_water_clouds_and_birds_each_move(draw, moving):
    still = BARE | {"light.rays.strength": 0, "water.speed": 0, "wind.speed": 0, "birds.speed": 0}
    assert np.array_equal(draw(still), draw(still, time=2))
    awake = still | {moving: 2, "sprites.bird.enabled": moving == "birds.speed", "birds.count": 40}
    assert changed(draw(awake), draw(awake, time=2)).sum() > 50


def test_a_loop_has_no_seam(draw):
    first, last, again, middle = (draw({"time.loop": 4}, time=time) for time in (0, 3.9999, 4, 2))
    assert np.array_equal(first, again)
    assert changed(first, last).mean() < 0.002 < 0.01 < changed(first, middle).mean()


def test_edits_of_colour_light_and_camera_build_no_geometry(draw, renderer):
    draw({"camera.texels_per_metre": 2})

    def chunk_uploads():
        return {weakref.ref(each) for each in renderer.gpu.uploads.values() if isinstance(each, ChunkUpload)}

    builds, uploads = renderer.builder.cache.builds.copy(), chunk_uploads()
    for change in ({"theme.preset": "winter"}, {"light.hour": 17}, {"camera.yaw": 90}, {"scatter.density": 2}):
        draw(change | {"camera.texels_per_metre": 2})
    assert uploads and (renderer.builder.cache.builds, chunk_uploads()) == (builds, uploads)
    draw({"seed": 99})
    assert renderer.builder.cache.builds != builds


def test_debug_views_all_differ(draw):
    assert len({draw({"look.kind": "print"}, view=view).tobytes() for view in VIEWS}) == len(VIEWS)


def test_a_histogram_counts_every_pixel_once():
    picture = np.repeat(np.array([0, 0, 0, 128, 255], np.uint8), 3).reshape(1, 5, 3)
    assert tone_histogram(picture, 4).tolist() == [0.6, 0, 0.2, 0.2]
