import base64
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tonewright.projects.edits import with_value
from tonewright.projects.errors import SettingError
from tonewright.projects.files import from_text, to_text
from tonewright.projects.paint_edits import with_maps
from tonewright.projects.paintmap import Box, PaintMap

EVERYWHERE = Box(-100, -100, 170, 170)
boxes = st.builds(lambda x, z, w, h: Box(x, z, x + w, z + h), *[st.integers(-100, 100)] * 2, *[st.integers(0, 70)] * 2)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(boxes, max_size=4), st.integers(1, 2))
def test_a_map_acts_as_a_dense_array_and_survives_storing(written, channels):
    random, painted = np.random.default_rng(0), PaintMap(channels)
    dense = np.zeros((*EVERYWHERE.shape, channels), np.int8)
    for box in written:
        before, old = painted, dense.copy()
        dense[box.within(EVERYWHERE)] = samples = random.integers(-127, 128, (*box.shape, channels))
        painted = painted.written(box, samples)
        assert np.array_equal(before.read(EVERYWHERE), old)
        changed = (dense != old).any(-1)
        changed[(painted.difference(before) & EVERYWHERE).within(EVERYWHERE)] = False
        assert not changed.any()
    assert np.array_equal(painted.read(EVERYWHERE), dense)
    assert PaintMap.from_data(painted.to_data()).tiles == painted.tiles


def test_a_change_shares_every_tile_that_it_left_alone():
    before = PaintMap().written(EVERYWHERE, np.ones((*EVERYWHERE.shape, 1)))
    after = before.written(Box(3, 3, 5, 5), np.full((2, 2, 1), 9))
    assert [key for key in after.tiles if after.tiles[key] is not before.tiles[key]] == [(0, 0)]


def test_paint_is_stored_last_and_read_back(valley):
    painted = with_maps(valley, {"ground.tone": PaintMap().written(Box(-3, 2, 0, 4), np.full((2, 3, 1), -7))})
    text = to_text(painted)
    assert text.rindex('"png"') > text.rindex('"sprites"')
    assert from_text(text, "file") == painted


def stored(mode, size=(4, 4), left=0):
    content = io.BytesIO()
    Image.new(mode, size).save(content, "PNG")
    return {"left": left, "top": 0, "png": base64.b64encode(content.getvalue()).decode()}


@pytest.mark.parametrize(
    ("layer", "data", "message"),
    [
        ("ground.tone", stored("L") | {"png": stored("L")["png"][:60]}, "PNG cannot be used"),
        ("ground.tone", stored("L") | {"png": "é"}, "PNG cannot be used"),
        ("ground.tone", stored("L", (5000, 1)), "reaches more than"),
        ("ground.tone", stored("L", left=10**30), "reaches more than"),
        ("ground.tone", stored("RGB"), "8-bit grey"),
        ("ground.tone", {"png": ""}, "left: is missing"),
        ("land", stored("L"), "2 channel"),
        ("ground.tones", stored("L"), "did you mean ground.tone"),
    ],
)
def test_a_damaged_layer_is_refused_by_name(valley, layer, data, message):
    with pytest.raises(SettingError, match=f"paint.layers.{layer}.*{message}"):
        with_value(valley, ("paint", "layers", layer), {"map": data})
