"""Whatever a renderer keeps from earlier frames, a picture is the one that it would draw afresh."""

import gc
import weakref

import numpy as np
import pytest

from tonewright.exchange.linking import Linker
from tonewright.projects.edits import with_values
from tonewright.projects.files import example_names, read_example
from tonewright.projects.settings.land import MATERIALS
from tonewright.render.camera import Shot
from tonewright.render.layers import zeros
from tonewright.render.passes import models
from tonewright.render.passes.stores import STORED_AFTER
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.ground.owner import Ground

SMALL = {"terrain.cells": 32, "camera.target": (0, 3, 0), "light.clouds.cover": 0.5, "overlays": [{"kind": "hex_map"}]}


@pytest.mark.parametrize("name", [name for name in example_names() if name not in ("empty", "crypt")])
def test_a_frame_that_follows_another_equals_one_drawn_alone(renderer, name):
    project = read_example(name)
    project = with_values(project, SMALL | {"grass.blades": min(project.grass.blades, 3000)})
    other = with_values(project, {"terrain.step": 0.5, "theme.preset": "winter", "things": []})
    world, other_world = (renderer.builder.build(Blueprint.of(each)) for each in (project, other))

    def drawn(time, slot):
        return renderer.draw(project, Shot((240, 160), time, 1), world, slot).pixels().copy()

    first, *_ = [drawn(time, "playing") for time in range(STORED_AFTER + 1)]
    renderer.draw(other, Shot((64, 64)), other_world, "alone")  # it takes over what views share
    renderer.forget("alone")
    following, alone = drawn(7.3, "playing"), drawn(7.3, "alone")
    for slot in ("playing", "alone"):
        renderer.forget(slot)
    assert np.array_equal(following, alone)
    assert not np.array_equal(following, first)


@pytest.mark.parametrize("name", ["valley", "frontier", "moor"])
@pytest.mark.parametrize("snaps", [True, False])
def test_a_pan_reuses_the_ground_and_equals_frames_drawn_alone(renderer, name, snaps):
    project = with_values(read_example(name), SMALL | {"camera.snap": snaps, "camera.texels_per_metre": 6})
    project = with_values(project, {"water.reflection": 0})  # which resizes the buffer as water comes into view
    world, stores = renderer.builder.build(Blueprint.of(project)), renderer.caches["panning"].builds
    for frame in range(40):
        away = min(frame, 50 - frame) - 10  # far enough to wrap round the store both ways, with one leap clear of it
        shot = Shot((192, 128), frame / 9, 2, pan=(17 * away - 420 * (frame == 35), -9 * away))
        following = renderer.draw(project, shot, world, "panning").pixels()
        if frame % 3 == 0:
            assert np.array_equal(following, renderer.draw(project, shot, world, "alone").pixels()), frame
            renderer.forget("alone")
    renderer.forget("panning")
    assert stores["Store"] == snaps


@pytest.mark.parametrize("name", ["valley", "meadow"])
def test_the_short_cuts_for_software_gl_change_no_pixel(renderer, monkeypatch, name):
    project = with_values(read_example(name), {"terrain.cells": 32, "camera.target": (0, 3, 0)})
    world, shot = renderer.builder.build(Blueprint.of(project)), Shot((192, 128), 2.5, 1)
    monkeypatch.setattr(zeros, "LEAST_PIXELS", 0)
    pictures = []
    for is_software in (False, True):
        monkeypatch.setattr(renderer.gpu, "is_software", is_software)
        assert bool(renderer.state(project, shot, world, "cuts").zeros) == is_software
        pictures.append(renderer.draw(project, shot, world, "cuts").pixels())
        renderer.forget("cuts")
    assert np.array_equal(*pictures)


def test_stored_models_follow_a_pan_the_hour_and_a_drag(renderer, monkeypatch):
    monkeypatch.setattr(models, "LEAST_STORED", 0)
    project = with_values(Linker(pytest.fail).linked(read_example("crypt")), {"water.reflection": 0})
    world, stores = renderer.builder.build(Blueprint.of(project)), renderer.caches["panning"].builds
    placed = [index for index, thing in enumerate(project.things) if thing.model]
    dragged = min(placed, key=lambda index: abs(project.things[index].x) + abs(project.things[index].z))
    for frame in range(14):
        things = list(project.things)
        things[dragged] = things[dragged].model_copy(update={"lift": 0.4 * (frame % 5), "hidden": frame == 11})
        edited = with_values(project, {"light.hour": 9 + frame, "things": things})
        shot = Shot((160, 112), frame / 9, 1, pan=(19 * frame - 130, 7 * frame - 40))
        following = renderer.draw(edited, shot, world, "panning").pixels()
        if frame > STORED_AFTER:
            assert np.array_equal(following, renderer.draw(edited, shot, world, "alone").pixels()), frame
            renderer.forget("alone")
    renderer.forget("panning")
    assert stores["Store"] == 1


def test_pictures_for_files_never_depend_on_those_before(renderer, valley):
    project = with_values(valley, {"terrain.cells": 24, "camera.target": (0, 4, 0), "camera.texels_per_metre": 3})
    shots = [Shot((128, 80), 0, 1, pan=(max(5 - frame, 0), 0)) for frame in range(12)]
    in_turn = [renderer.image(project, shot) for shot in shots]
    for shot, picture in zip(shots, in_turn, strict=True):
        renderer.forget()
        assert renderer.image(project, shot) == picture


def test_a_renderer_keeps_no_old_world_alive(renderer, valley):
    def drawn(seed):
        project = with_values(valley, {"terrain.cells": 32, "seed": seed})
        world = WorldBuilder().build(Blueprint.of(project))
        renderer.draw(project, Shot((64, 64)), world, "seeds")
        return [weakref.ref(each) for each in (world, *world.chunks, *world.ground.pages)]

    old, new = drawn(901), drawn(902)
    gc.collect()
    assert not any(each() for each in old) and all(each() for each in new)
    renderer.forget("seeds")


@pytest.mark.parametrize("kind", ["pixel", "print", "plain"])
def test_a_picture_needs_no_material_that_an_earlier_world_left_behind(renderer, draw, monkeypatch, kind):
    changes = {"terrain.cells": 24, "look.kind": kind}
    renderer.forget()
    alone = draw(changes, (160, 120))
    monkeypatch.setattr(Ground, "materials", property(lambda _: MATERIALS))
    renderer.forget()
    np.testing.assert_array_equal(draw(changes, (160, 120)), alone)
