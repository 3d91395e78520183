"""What a heightmap does not say of itself: it is guessed, reported, and can be overridden."""

import json

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter

import tonewright
from assets import hill, tiff_of, written
from tonewright.exchange.formats.heightmaps import heights as filling
from tonewright.exchange.formats.heightmaps.reader import read_heightmap, read_heights
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightWarning
from tonewright.projects.settings.land import HeightOptions, RawLayout
from tonewright.world.land.tilemap import mapped_heights

pytestmark = pytest.mark.filterwarnings("error")
HILL = hill(65)
AUTO = RawLayout()


def scaled(heights):
    return (heights - heights.min()) / np.ptp(heights)


def random_land(seed, side=64):
    random = np.random.default_rng(seed)
    return scaled(gaussian_filter(random.normal(size=(side, side)), random.uniform(2, 10)))


def packed(metres, encoding):
    code = np.rint((metres + 32768) * 256 if encoding == "terrarium" else (metres + 10000) * 10).astype(int)
    return np.dstack([code >> 16, code >> 8 & 255, code & 255]).astype(np.uint8)


def saved(path, pixels):
    Image.fromarray(pixels).save(path, lossless=True)
    return path


def inspected(path, settings):
    return tonewright.inspect(path, "heightmap", tonewright.load("valley", settings))


@pytest.mark.parametrize(("name", "order"), [("N01E002.HGT", ">"), ("a.raw", ">"), ("a.r16", "<")])
@pytest.mark.parametrize(("low", "high", "voids"), [(-20, 600, 6), (100, 900, 6), (-300, 40, 0), (-20, 100, 0)])
def test_signed_heights_keep_their_sea_bed_and_lose_their_voids(tmp_path, name, order, low, high, voids):
    metres = np.rint(low + (high - low) * HILL)
    samples = metres.astype(f"{order}i2")
    samples[30, 20 : 20 + voids] = -32768
    path = written(tmp_path / name, samples.tobytes())
    facts = tonewright.inspect(path)
    assert [facts[key] for key in ("kind", "sign", "min", "max", "voids")] == ["heightmap", "signed", low, high, voids]
    assert ("terrain.raw.sign" in facts["guesses"]) == (path.suffix != ".HGT")
    assert read_heights(path, AUTO) == pytest.approx(scaled(metres), abs=0.03 if voids else 1e-7)


@pytest.mark.parametrize("seed", range(20))
def test_the_sign_and_byte_order_of_any_land_are_guessed(tmp_path, seed):
    land, order = random_land(seed), "<>"[seed % 2]
    unsigned = (land * 65535, land * 3000, 32768 + (land - 0.5).clip(0) * 9000, np.rint(land * 8) * 8191.875)
    for kind, cases in (("u2", unsigned), ("i2", (land * 4000 - 1000, land * 65000 - 32500))):
        for heights in cases:
            samples = np.rint(heights).astype(order + kind)
            found = read_heightmap(written(tmp_path / "a.raw", samples.tobytes()), AUTO)
            assert scaled(found.samples[..., 0] * 1.0) == pytest.approx(scaled(samples * 1.0), abs=0.004)
            assert not found.voids.any()


def test_the_sign_and_the_voids_can_be_overridden(tmp_path):
    samples = np.rint(HILL * 600 - 20).astype("<i2")
    samples[5:9, 5:9] = -32768
    path = written(tmp_path / "a.r16", samples.tobytes())
    facts = inspected(path, {"terrain.raw": {"sign": "unsigned", "byte_order": "little"}})
    assert (facts["max"], facts["voids"], list(facts["guesses"])) == (65535, 0, ["terrain.raw.width"])
    assert inspected(path, {"terrain.heights.voids": "keep"})["min"] == -32768


@pytest.mark.parametrize("suffix", [".png", ".webp"])
@pytest.mark.parametrize("encoding", ["terrarium", "mapbox"])
@pytest.mark.parametrize(("low", "high"), [(200, 1500), (10, 90), (-4000, 6000)])
def test_a_packed_tile_is_known_and_unpacked(tmp_path, suffix, encoding, low, high):
    path = saved(tmp_path / f"a{suffix}", packed(low + (high - low) * HILL, encoding))
    facts = tonewright.inspect(path)
    assert [facts[key] for key in ("kind", "encoding", "min", "max")] == ["heightmap", encoding, low, high]
    with pytest.warns(TonewrightWarning, match=r"packed.*terrain\.heights\.encoding"):
        assert read_heights(path, AUTO) == pytest.approx(HILL, abs=0.051 / (high - low))
    assert read_heights(path, AUTO, HeightOptions(encoding=encoding)).max() == 1  # with no warning
    grey = read_heights(path, AUTO, HeightOptions(encoding="grey"))
    assert grey == pytest.approx(scaled(read_rgba(path)[..., :3].mean(-1)), abs=1e-7)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("encoding", ["terrarium", "mapbox"])
def test_tiles_of_any_relief_are_known_with_their_sea_and_voids(tmp_path, seed, encoding):
    metres = np.rint(random_land(seed, 128) * 60 * 1.5**seed - 20).clip(0)
    pixels = np.dstack([packed(metres, encoding), np.full(metres.shape, 255, np.uint8)])
    pixels[:9, :9], pixels[-3:, -3:, :3] = 0, 0
    facts = tonewright.inspect(saved(tmp_path / "a.png", pixels))
    assert (facts["kind"], facts["encoding"], facts["voids"]) == ("heightmap", encoding, 90)


def test_pictures_in_the_colours_of_a_tile_are_not_taken_for_one(tmp_path):
    random, ramp = np.random.default_rng(0), np.linspace(0, 255, 128) * np.ones((128, 1))
    photo = np.dstack([random_land(seed, 128) for seed in range(3)])
    pictures = [
        photo * (60, 255, 255) + (100, 0, 0),
        photo * (2, 200, 240) + random.integers(0, 9, photo.shape) * (0, 1, 1),
        np.dstack([ramp * 0 + 128, ramp, ramp.T]),
        np.dstack([ramp * 0 + 1, ramp, 255 - ramp]),
        random.integers((90, 0, 0), (160, 256, 256), (16, 16, 3)).repeat(8, 0).repeat(8, 1),
    ]
    for pixels in pictures:
        assert tonewright.inspect(saved(tmp_path / "a.png", pixels.astype(np.uint8)))["kind"] == "reference"


def test_no_sample_picture_but_the_tile_is_taken_for_one(samples):
    paths = [path for path in samples.rglob("*") if path.suffix in (".png", ".jpg")]
    facts = {path.name: tonewright.inspect(path, "heightmap") for path in paths if read_rgba(path)[..., 3].any()}
    assert [name for name in facts if facts[name]["encoding"] not in (None, "grey")] == ["terrarium.png"]


@pytest.mark.parametrize("kind", ["u1", "u2", "f4"])
def test_white_is_high_in_a_tiff_that_stores_it_as_zero(tmp_path, kind):
    shades = np.rint(HILL * 255)
    stored = ((255 - shades) * {"u1": 1, "u2": 257, "f4": 1 / 255}[kind]).astype(kind)
    path = written(tmp_path / "a.tif", tiff_of(stored, photometric="miniswhite"))
    assert "terrain.heights.invert" in tonewright.inspect(path)["guesses"]
    assert read_heights(path, AUTO) == pytest.approx(shades / 255, abs=1e-7)
    assert read_heights(path, AUTO, HeightOptions(invert=True)) == pytest.approx(1 - shades / 255, abs=1e-7)
    assert np.array_equal(read_rgba(path)[..., 0], shades)


SPIKES = {
    "one": {(9, 9): 32767},
    "a pit in a corner": {(0, 64): -20000},
    "assorted": {(3, 3): 2000, (40, 9): 9000, (9, 40): 32767, (50, 50): -5000},
    "a clump": dict.fromkeys([(20, 20), (20, 21), (21, 20), (21, 21)], 30000),
    "salt": {(row, 3 * row % 65): 32767 for row in range(2, 60, 3)},
}


@pytest.mark.parametrize("name", SPIKES)
def test_wild_samples_do_not_flatten_the_land(tmp_path, name):
    samples = np.rint(300 + 400 * HILL).astype("i2")
    samples[tuple(np.transpose(list(SPIKES[name])))] = list(SPIKES[name].values())
    path = written(tmp_path / "a.tif", tiff_of(samples))
    facts = tonewright.inspect(path)
    assert [facts[key] for key in ("min", "max", "voids", "wild_samples")] == [300, 700, 0, len(SPIKES[name])]
    with pytest.warns(TonewrightWarning, match=r"a\.tif: \d+ wild sample.* at column"):
        assert read_heights(path, AUTO) == pytest.approx(HILL, abs=0.045)
    assert read_heights(path, AUTO, HeightOptions(wild_samples="drop")) == pytest.approx(HILL, abs=0.045)
    kept = read_heights(path, AUTO, HeightOptions(wild_samples="keep"))
    assert kept == pytest.approx(scaled(samples * 1.0), abs=1e-7)


@pytest.mark.parametrize("relief", [0, 20])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_lone_peak_a_mesa_and_a_crater_are_kept(tmp_path, relief, sign):
    away = np.hypot(*(np.indices(HILL.shape) - 30))
    for shape in (np.exp(-(away**2) / 2), (1 - away / 2).clip(0), np.exp(-away / 5), away < 1.5, away < 6):
        samples = (relief * HILL + sign * 9000 * shape).astype("f4")
        path = written(tmp_path / "a.tif", tiff_of(samples))
        assert read_heights(path, AUTO) == pytest.approx(scaled(samples), abs=1e-6)


def test_a_spike_beside_a_mesa_is_dropped_only_if_it_dwarfs_it(tmp_path):
    samples = (10 * HILL).astype("f4")
    samples[4:8, 4:8], samples[30, 30], samples[50, 50] = 500, 400, 60000
    facts = tonewright.inspect(written(tmp_path / "a.tif", tiff_of(samples)))
    assert (facts["max"], facts["wild_samples"]) == (500, 1)


def test_a_tower_in_our_own_export_comes_back(valley, tmp_path):
    samples = np.rint(HILL * 3000).astype(np.uint16)
    samples[20, 20] = 65535
    keep = {"terrain.heights.wild_samples": "keep", "terrain.shape": "smooth"}
    towered = tonewright.import_file(tonewright.change(valley, keep), saved(tmp_path / "a.png", samples))
    tonewright.export(towered, "maps", tmp_path / "heights.png", renderer=tonewright.Renderer("flat"))
    assert inspected(tmp_path / "heights.png", {"terrain.heights.wild_samples": "drop"})["wild_samples"] == 1
    again = tonewright.import_file(valley, tmp_path / "heights.png")
    assert mapped_heights(again.terrain) == pytest.approx(mapped_heights(towered.terrain), abs=1e-4)


def test_the_voids_of_a_huge_map_are_filled_from_nearby(tmp_path, monkeypatch):
    monkeypatch.setattr(filling, "_MOST_FILLED_EXACTLY", 0)
    samples = HILL.astype("f4")
    samples[::4, ::4] = samples[20:29, 20:29] = np.nan
    errors = np.abs(read_heights(written(tmp_path / "a.tif", tiff_of(samples)), AUTO) - scaled(HILL))
    assert errors.max() < 0.2 and errors.mean() < 0.006


def test_the_command_line_says_what_it_guessed_and_saves_an_override(run, tmp_path):
    saved(tmp_path / "tile.png", packed(200 + 1300 * HILL, "terrarium"))
    assert "as Terrarium (terrain.heights.encoding)" in run("inspect", "tile.png").stdout
    assert "Terrarium" in run("import", "stage", "tile.png", "-o", "a.tonewright").stderr
    result = run("import", "stage", "tile.png", "-o", "b.tonewright", "--set", "terrain.heights.encoding=grey")
    assert (result.returncode, result.stderr) == (0, "")
    assert tonewright.load(tmp_path / "b.tonewright").terrain.heights.encoding == "grey"


def test_the_samples_that_were_misread(samples):
    expected = json.loads((samples / "faults/expected.json").read_text("utf-8"))
    for name in ("N00E000.hgt", "terrarium.png", "one-spike.png"):
        facts = tonewright.inspect(samples / "faults" / name)
        keys = facts.keys() & expected[name].keys()
        assert {key: facts[key] for key in keys} == {key: expected[name][key] for key in keys} and len(keys) >= 3
    paths = [samples / f"faults/white_is_zero_{bits}.tif" for bits in (8, 16)]
    assert np.array_equal(*(read_heights(path, AUTO) for path in paths))
    assert [tonewright.inspect(path)["kind"] for path in paths] == ["heightmap"] * 2
