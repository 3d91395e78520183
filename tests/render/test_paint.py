import numpy as np
import pytest

import tonewright
from tonewright.exchange.contact_sheet import contact_sheet
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import PAINTABLE
from tonewright.render.camera import Shot
from tonewright.render.tiles import comparison_tiles
from tonewright.world.cache import Cache
from tonewright.world.scene.colours import colouring_of

EVERYWHERE = {"points": [(-60, -30), (60, -30), (60, 30), (-60, 30)], "size": 120, "softness": 0}


def colours(picture):
    return set(map(tuple, np.unique(picture.reshape(-1, 3), axis=0)))


@pytest.mark.parametrize("path", PAINTABLE)
@pytest.mark.sampled(3)
def test_painting_everywhere_is_setting_the_value(draw, valley, path):
    spec = describe(tuple(path.split(".")))
    scene = {
        "light.clouds.softness": 1,
        "light.rays.strength": 0,
        "grass.blades": 20000 * path.startswith(("grass", "wind")),
    }
    if path.startswith("look.print"):
        scene |= {"look.kind": "print", "look.print.cells": 30, "look.print.blur": 0.8, "light.hour": 18}
    far_end = spec.low if tonewright.value(valley, path) == spec.high else spec.high
    painted = draw(scene, project=tonewright.paint(valley, "setting", parameter=path, **EVERYWHERE))
    assert (painted != draw(scene)).any()
    assert (painted != draw(scene | {path: far_end})).any(-1).mean() < 0.002


def test_the_palette_grows_to_hold_a_second_theme(draw, valley):
    valley = tonewright.change(valley, {"look.pixel.each_theme": True})
    corner = tonewright.paint(valley, "setting", [(14, 6)], parameter="theme.blend", size=25)
    one, both = (colours(colouring_of(each, Cache()).palette) for each in (valley, corner))
    picture, autumn = draw(project=corner), draw({"theme.preset": "autumn"}, project=valley)
    assert one < both and colours(picture) <= both
    assert 0.03 < (picture == autumn).all(-1).mean() < 0.4
    assert (picture[:80] == draw(project=valley)[:80]).all(-1).mean() > 0.97


def test_a_painted_scene_pans_without_crawling(draw, valley):
    project = tonewright.paint(valley, "setting", [(0, 0), (-9, 3)], parameter="theme.blend", size=20, softness=1)
    project = tonewright.place(tonewright.paint(project, "setting", [(4, -4)], size=20), "stag", -8, -3)
    assert np.array_equal(draw(project=project, scale=2)[7:, 5:], draw(project=project, scale=2, pan=(5, 7))[:-7, :-5])


def test_erasing_one_sprite_is_switching_it_off(draw, valley):
    erased = draw(project=tonewright.paint(valley, "erase", sprite="oak", **EVERYWHERE))
    assert np.array_equal(erased, draw({"sprites.oak.enabled": False})) and (erased != draw()).any()


def test_stale_paint_never_lingers_on_the_gpu(draw, renderer, valley):
    steps = [tonewright.paint(valley, "setting", [(0, 0)], size=30)]
    steps.append(tonewright.paint(steps[-1], "setting", [(5, 5)], inverted=True))
    steps.append(tonewright.change(steps[-1], {"paint.opacity": 0.5}))
    steps.append(tonewright.paint(steps[-1], "erase", [(9, 9)], sprite="oak", size=20))
    in_turn = [draw(project=step) for step in (*steps, steps[0])]
    for step, picture in zip((*steps, steps[0]), in_turn, strict=True):
        renderer.forget()
        assert np.array_equal(draw(project=step), picture)


def test_the_overlay_marks_only_the_chosen_layer(draw, valley):
    project = tonewright.paint(tonewright.paint(valley, "raise", [(-14, -6)]), "setting", [(12, 8)])

    def pink(layer):
        red, green, _ = np.moveaxis(draw(project=project, view="paint", layer=layer).astype(int), -1, 0)
        return np.nonzero(red > green + 60)[0]

    assert np.median(pink("land")) < 100 < np.median(pink("ground.tone"))
    assert len(pink(None)) > max(len(pink("land")), len(pink("ground.tone")))


def test_a_contact_sheet_in_true_pixels_holds_each_case_unscaled(draw, renderer, valley):
    valley = tonewright.change(valley, {"compare.true_pixels": True})
    shot = Shot((640, 360), time=2)
    sheet, tiles = np.asarray(contact_sheet(valley, shot, renderer.image)), comparison_tiles(valley, shot)
    assert len(tiles) == 5
    for tile in tiles:
        (left, bottom), (width, height) = tile.place.offset, tile.place.size
        shown = sheet[360 - bottom - height : 360 - bottom, left : left + width]
        own = draw({"theme.preset": tile.case.project.theme.preset}, (width, height), tile.shot.scale, time=2)
        assert np.array_equal(shown[20:], own[20:]) and (shown[:14, :30] != own[:14, :30]).any()
