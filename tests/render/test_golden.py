"""Pictures against stored ones. After a deliberate change: scripts/test --renew-golden -k golden

Those made from `tests/frozen/` are what their release drew, and change only where it drew something wrongly.
"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tonewright
from tonewright.exchange.linking import Linker

GOLDEN, FROZEN = Path(__file__).parents[1] / "golden", Path(__file__).parents[1] / "frozen/format_1"
MOST_WRONG = 0.0005
MODELS = {
    "models": {
        name: {"file": FROZEN / "assets" / file, "scale": scale}
        for name, file, scale in (("pyramid", "pyramid.obj", 1.4), ("bars", "bars.vox", 0.4))
    },
    "things": [
        {"kind": "plinth"},
        {"kind": "model", "model": "pyramid", "lift": 0.9, "turn": 20},
        {"kind": "model", "model": "pyramid", "x": 6, "z": -2, "ramp": "wood", "size": 0.8},
        {"kind": "model", "model": "pyramid", "x": -2, "z": 6, "outline_colour": "#ffe040", "outline": 2},
        *({"kind": "model", "model": "bars", "x": x, "z": -5, "turn": 40 * x % 360} for x in (-6, -3, 0)),
        {"kind": "cottage", "x": -7, "z": 1, "turn": 70, "size": 0.7},
    ],
    "camera.texels_per_metre": 12,
}
LAMPS = MODELS | {
    "light.hour": 22,
    "things": [
        *MODELS["things"],
        {"kind": "campfire", "x": 3, "z": 5, "light": 7},
        {"kind": "walker", "x": -3, "z": -1, "light": 5, "path": [(0, 0), (0, 4)]},
    ],
}
CLOSE = {"camera.texels_per_metre": 7}
# Each is a frozen project, changes to it, and any of the shot's options.
CASES = {
    **{name: (f"examples/{name}", {}) for name in ("valley", "meadow", "frontier", "moor", "stage")},
    **{f"valley-{theme}": ("examples/valley", {"theme.preset": theme}) for theme in ("winter", "dusk")},
    **{
        f"valley-{look}": ("examples/valley", {"look.kind": look, "look.print.cells": 60})
        for look in ("print", "plain")
    },
    "valley-evening": ("examples/valley", {"light.hour": 18.4, "camera.texels_per_metre": 4, "scatter.animals": 2.5}),
    "valley-top": ("examples/valley", {"camera.texels_per_metre": 3}, {"view": "top"}),
    "meadow-pixel": ("examples/meadow", {"look.kind": "pixel"}),
    "models": ("examples/stage", MODELS),
    "models-evening": ("examples/stage", MODELS | {"light.hour": 18}),
    "models-perspective": ("examples/stage", MODELS | {"camera.projection": "perspective", "look.kind": "plain"}),
    "lamps": ("examples/stage", LAMPS),
    "lamps-print": ("examples/stage", LAMPS | {"look.kind": "print", "look.print.cells": 60}),
    "paint": ("everything", CLOSE | {"look.pixel.palette": (), "overlays": ()}),
    "paint-overlay": ("everything", CLOSE, {"view": "paint"}),
    "everything": ("everything", {}),
    "everything-2": ("../format_2/everything", {}),
}


def drawn(draw, name, more=()):
    source, changes, *options = CASES[name]
    project = Linker(pytest.fail).linked(tonewright.load(FROZEN / f"{source}.tonewright", changes | dict(more)))
    return draw({}, (320, 180), project=project, time=1, **dict(*options))


def wrong_pixels(picture, name):
    return (np.abs(picture.astype(int) - np.asarray(Image.open(GOLDEN / f"{name}.png"))) > 2).any(-1)


@pytest.mark.parametrize("name", CASES)
def test_golden(draw, renderer, request, tmp_path, name):
    assert "llvmpipe" in renderer.gpu.context.info["GL_RENDERER"], "these pictures are of Mesa's software renderer"
    picture = drawn(draw, name)
    if request.config.getoption("--renew-golden"):
        Image.fromarray(picture).save(GOLDEN / f"{name}.png", optimize=True)
    wrong = wrong_pixels(picture, name)
    Image.fromarray(np.hstack([picture, np.dstack([wrong * np.uint8(255)] * 3)])).save(tmp_path / f"{name}.png")
    assert wrong.mean() <= MOST_WRONG, f"see {tmp_path / name}.png"


@pytest.mark.parametrize("name", tonewright.examples())
def test_each_example_has_its_golden(draw, request, name):
    """An example shares its frozen twin's picture until it differs, and then has a `-current` one of its own."""
    picture = draw({}, (320, 180), project=Linker(pytest.fail).linked(tonewright.load(name)), time=1)
    own = GOLDEN / f"{name}{'-current' * (name in CASES)}.png"
    if request.config.getoption("--renew-golden"):
        own.unlink(missing_ok=True)
        if name not in CASES or wrong_pixels(picture, name).mean() > MOST_WRONG:
            Image.fromarray(picture).save(own, optimize=True)
    assert wrong_pixels(picture, own.stem if own.exists() else name).mean() <= MOST_WRONG


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("valley", {"look.pixel.dither": 0}),
        ("valley-evening", {"scatter.animals": 0}),
        ("models", {"things.3.outline_colour": None}),
        ("lamps", {"things.9.light": 4.5}),
        ("paint", {"paint.layers.ground.visible": False}),
    ],
)
def test_a_small_change_fails_a_golden(draw, name, change):
    assert wrong_pixels(drawn(draw, name, change), name).mean() > MOST_WRONG
