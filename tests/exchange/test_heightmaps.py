import numpy as np
import png
import pytest

import tonewright
from assets import hill, png_of, tiff_of, written
from tonewright.exchange.formats.heightmaps.reader import read_heightmap, read_heights
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.land import RawLayout
from tonewright.world.land.terrain import generate_land

HILL = hill()
DEEP = np.rint(HILL * 65535).astype(np.uint16)


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
def test_a_png_keeps_all_sixteen_bits(tmp_path, mode):
    planes = [np.full_like(DEEP, 65535) if band == "A" else DEEP for band in mode]
    png.from_array(np.dstack(planes).reshape(33, -1).tolist(), f"{mode};16").save(tmp_path / "a.png")
    assert read_heights(tmp_path / "a.png", RawLayout()) == pytest.approx(DEEP / 65535, abs=1e-7)


@pytest.mark.parametrize("kind", ["u1", "i1", "u2", "i2", "u4", "i4", "f2", "f4", "f8"])
@pytest.mark.parametrize("order", "<>")
def test_a_tiff_keeps_its_samples(tmp_path, kind, order):
    samples = (HILL[:20] * (900 if kind[0] == "f" else np.iinfo(kind).max) - 50 * (kind[0] != "u")).astype(kind)
    for options in ({}, {"compression": "lzw", "predictor": True}, {"compression": "zlib", "tile": (16, 16)}):
        path = written(tmp_path / "a.tif", tiff_of(samples, byteorder=order, **options))
        assert np.array_equal(read_heightmap(path, RawLayout()).samples[..., 0], samples)
    assert kind == "u1" or tonewright.inspect(path)["kind"] == "heightmap"


@pytest.mark.parametrize(("planes", "axis"), [("contig", 2), ("separate", 0)])
def test_a_colour_tiff_keeps_all_sixteen_bits(tmp_path, planes, axis):
    path = written(tmp_path / "a.tif", tiff_of(np.stack([DEEP] * 3, axis), photometric="rgb", planarconfig=planes))
    assert read_heights(path, RawLayout()) == pytest.approx(DEEP / 65535, abs=1e-7)


@pytest.mark.parametrize(("void", "is_tagged"), [(np.nan, False), (-32768, False), (-3.4e38, False), (-1, True)])
def test_a_void_takes_the_nearest_height_and_leaves_the_range_alone(tmp_path, void, is_tagged):
    samples = (200 + 100 * HILL).astype("f4")
    samples[8:10, 8:10] = void
    path = written(tmp_path / "a.tif", tiff_of(samples, extratags=[(42113, "s", 0, str(void))] * is_tagged))
    facts = tonewright.inspect(path)
    assert (facts["voids"], facts["min"], facts["max"]) == (4, 200, 300)
    assert read_heights(path, RawLayout()) == pytest.approx(HILL, abs=0.08)


@pytest.mark.parametrize("side", [32, 33])  # an even side gives more than one depth a square
@pytest.mark.parametrize(
    ("kind", "bits", "order"),
    [("u1", 8, None), ("<u2", 16, "little"), (">u2", 16, "big"), ("<f4", 32, "little"), (">f4", 32, "big")],
)
def test_a_raw_layout_is_guessed_and_shown(tmp_path, side, kind, bits, order):
    path = written(tmp_path / "a.RAW", (hill(side) * (2 ** min(bits, 16) - 1)).astype(kind).tobytes())
    facts = tonewright.inspect(path)
    assert (facts["width"], facts["height"], facts["bit_depth"], facts["byte_order"]) == (side, side, bits, order)
    assert read_heights(path, RawLayout()).max() == 1


def test_a_raw_layout_can_be_given(tmp_path):
    path = written(tmp_path / "a.r16", DEEP[:20].astype("<u2").tobytes())
    with pytest.raises(TonewrightError, match=r"a\.r16: .*terrain\.raw\.width"):
        read_heightmap(path, RawLayout())
    assert np.array_equal(read_heightmap(path, RawLayout(width=33)).samples[..., 0], DEEP[:20])
    assert np.array_equal(
        read_heightmap(path, RawLayout(width=33, byte_order="big")).samples[..., 0], DEEP[:20].byteswap()
    )


def test_levels_are_counted_over_every_channel(tmp_path):
    path = written(tmp_path / "a.png", png_of([[(0, 1, 2), (2, 1, 0)]]))
    assert tonewright.inspect(path, "heightmap")["levels"] == 3


@pytest.mark.parametrize("shape", ["terraced", "smooth"])
def test_the_land_follows_the_heights(valley, tmp_path, shape):
    path = written(tmp_path / "a.tif", tiff_of(hill(65)))
    terrain = tonewright.import_file(tonewright.change(valley, {"terrain.shape": shape}), path).terrain
    levels = generate_land(0, terrain).levels
    assert np.corrcoef(levels.ravel(), hill(65).ravel())[0, 1] > 0.98
    assert (len(np.unique(levels)) > 1000) == (shape == "smooth")


def test_rough_land_gets_fewer_terraces(valley, tmp_path):
    gentle, rough = (written(tmp_path / f"{n}.tif", tiff_of(np.sin(hill(129) * n))) for n in (1, 20))
    assert tonewright.import_file(valley, rough).terrain.levels < tonewright.import_file(valley, gentle).terrain.levels
