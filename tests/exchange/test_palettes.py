import json

import numpy as np
import pytest
from PIL import Image

import tonewright
from assets import ase, codes, colours_in, riff, written
from tonewright.exchange.formats.palettes.reader import read_palette
from tonewright.exchange.formats.palettes.text import hex_codes
from tonewright.exchange.importing import with_palette
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.world.colour.ramp_fit import fitted_ramp
from tonewright.world.colour.spaces import luma

COLOURS = [(0, 0, 0), (16, 18, 28), (250, 128, 3)]
TABLE = bytes(np.ravel(COLOURS).tolist()).ljust(768, b"\0")
TEXTS = {
    "unnamed.gpl": "GIMP Palette\nName: 3 things\nColumns: 0\n#\n0 0 0\n\n16 18 28\n250 128 3 Orange",
    "padded.gpl": "GIMP Palette\n  0   0   0\t000000\n16\t18\t28\t90% Gray\n250 128   3  #fa8003\n",
    "aseprite.gpl": "GIMP Palette\nChannels: RGBA\n#\n9 9 9 0\tClear\n0 0 0 255\n16 18 28 128\tHalf\n250 128 3 255\n",
    "jasc.pal": "JASC-PAL\n0100\n3\n0 0 0 \n16 18 28\n250 128 3\n",
    "numeric.gpl": "GIMP Palette\n0 0 0 0\n16 18 28 1\n250 128 3 2\n",
    "aseprite.pal": "JASC-PAL\n0100\n4\n9 9 9 0\n0 0 0 255\n16 18 28 1\n250 128 3\n",
    "flags.pal": "JASC-PAL\n0100\n3\n0 0 0 0\n16 18 28 0\n250 128 3 0\n",
    "codes.pal": "000000\n10121c\nFA8003\n",
    "css.hex": "#000000ff\n#ff00ff00\n#10121c\n#fa800301\n",
    "padded.hex": "0x00000000, 0x0010121c, 0x00fa8003",
    "lospec.hex": "000000\n10121c\nFA8003\n",
    "paint.txt": "; paint.net Palette File\n;Colors: 3\n00FFFFFF\nFF000000\n8010121C\nFFFA8003\n",
}
BINARIES = {
    "riff.pal": riff(COLOURS),
    "counted.ACT": TABLE + b"\0\3\xff\xff",
    "clear.act": (b"\xff\0\xff" + TABLE)[:768] + b"\0\4\0\0",
    "bare.pal": TABLE[:9],
    "latin.gpl": "GIMP Palette\n0 0 0 Ébène\n16 18 28\n250 128 3\n".encode("cp1252"),
    "loose.ase": ase([("RGB", np.divide(each, 255)) for each in COLOURS]),
    "grouped.ase": ase([("RGB", np.divide(each, 255)) for each in COLOURS], grouped=True),
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_palette_reads_however_it_was_saved(tmp_path, name):
    for text in (TEXTS[name], "\ufeff\n" + TEXTS[name].replace("\n", " \r\n"), TEXTS[name].upper()):
        assert read_palette(written(tmp_path / name, text)) == codes(COLOURS)


@pytest.mark.parametrize("name", BINARIES)
def test_a_binary_palette_keeps_every_swatch_and_black_first(tmp_path, name):
    assert read_palette(written(tmp_path / name, BINARIES[name])) == codes(COLOURS)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
def test_wide_text_is_refused_by_the_name_of_its_encoding(tmp_path, encoding):
    for name, text in TEXTS.items():
        with pytest.raises(TonewrightError, match=f"{name}: it is saved as {encoding[:6].upper()}; save it as UTF-8"):
            read_palette(written(tmp_path / name, text.encode(encoding)))


def test_bare_palettes_of_any_length_and_first_bytes(tmp_path):
    random = np.random.default_rng(0)
    for count in (16, 52, 64, 256) * 20:
        colours = random.integers(0, 256, (count, 3), np.uint8)
        colours[0, :2] = (255, 254) if count == 64 else colours[0, :2]  # as UTF-16 starts
        assert read_palette(written(tmp_path / "a.pal", colours.tobytes())) == codes(colours)
    with_emphasis = random.integers(0, 256, (512, 3), np.uint8)
    assert read_palette(written(tmp_path / "a.pal", with_emphasis.tobytes())) == codes(with_emphasis[:64])


def test_a_guess_about_a_palette_is_told(tmp_path):
    with pytest.warns(TonewrightWarning, match="6-bit VGA"):
        assert read_palette(written(tmp_path / "a.pal", bytes([0, 0, 0, 63, 42, 21]))) == ["#000000", "#ffaa55"]
    with pytest.warns(TonewrightWarning, match="black, is kept"):
        assert read_palette(written(tmp_path / "a.act", TABLE + b"\0\3\0\0")) == codes(COLOURS)


def test_the_sample_faults(samples):
    folder = samples / "faults"
    assert read_palette(folder / "clear.act") == read_palette(folder / "clear.gpl") == ["#141e28", "#c8d2dc"]
    expected = json.loads((folder / "expected.json").read_text("utf-8"))["console64.pal"]
    assert read_palette(folder / "console64.pal") == expected["colors"]
    with pytest.raises(TonewrightError, match="UTF-16"):
        read_palette(folder / "utf16.hex")


def test_adobe_colour_models_are_converted(tmp_path):
    swatches = [("Gray", [0.2]), ("CMYK", [0, 1, 1, 0]), ("LAB", [0.5429, 80.81, 69.89]), ("LAB", [1, 0, 0])]
    assert read_palette(written(tmp_path / "a.ase", ase(swatches))) == ["#333333", "#ff0000", "#ff0000", "#ffffff"]


def test_pasted_codes():
    assert hex_codes('["#F80", "#10121C80"], 0x102030') == ["#ff8800", "#10121c", "#102030"]
    assert hex_codes("sky: #10121c;\n// dark\n#000000 ; black") == ["#10121c", "#000000"]


@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize(
    ("drawn_at", "scale", "smoothing"),
    [
        (1, 1, "NEAREST"),
        (1, 7.3, "NEAREST"),
        (8, 20.5, "BICUBIC"),
        (32, 9, "LANCZOS"),
        (1, 16, "BILINEAR"),
        (1, 9.5, "BICUBIC"),
    ],
)
def test_a_picture_gives_one_colour_a_swatch(tmp_path, rows, drawn_at, scale, smoothing):
    colours = np.random.default_rng(rows).integers(30, 225, (rows, 7, 3), np.uint8)
    picture = Image.fromarray(colours.repeat(drawn_at, 0).repeat(drawn_at, 1))
    picture.resize((round(7 * scale), round(rows * scale)), Image.Resampling[smoothing]).save(tmp_path / "a.png")
    found = np.array([list(bytes.fromhex(each[1:])) for each in read_palette(tmp_path / "a.png")])
    assert found == pytest.approx(colours.reshape(-1, 3), abs=0 if smoothing == "NEAREST" else 2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.gpl", "GIMP Palette\n0 0 0\n1 2 300\n", "line 3"),
        ("a.hex", "000000\nteal\n", "line 2: 'teal'"),
        ("a.hex", "", "empty"),
        ("a.hex", "\n".join(f"{each:06x}" for each in range(257)), "257 colours"),
        ("a.pal", "JASC-PAL\n0100\n2\n0 0 0\n", "truncated"),
        ("a.act", TABLE[:700], "768 or 772"),
        ("a.ase", BINARIES["loose.ase"][:40], "ends too early"),
        ("a.ase", b"\0\1\0\0\xe0\xa5", "ends too early"),
        ("a.pal", TABLE[:512], "three bytes each; it has 512"),
        ("a.hex", "000000\nébène\n".encode("cp1252"), "line 2 is not in UTF-8"),
    ],
    ids=range(10),
)
def test_a_bad_palette_is_refused_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(TonewrightError, match=f"{name}: .*{cause}"):
        read_palette(written(tmp_path / name, content))


@pytest.mark.parametrize("count", [4, 32])
def test_a_frame_uses_only_an_imported_palette_and_most_of_it(draw, valley, tmp_path, count):
    palette = codes(np.random.default_rng(count).integers(0, 256, (count, 3)))
    project = tonewright.import_file(valley, written(tmp_path / "a.hex", "\n".join(palette)))
    used = colours_in(draw(project=project))
    assert used <= set(palette) and len(used) > count * 2 / 3


def test_a_fitted_ramp_keeps_its_order_of_lightness():
    random = np.random.default_rng(0)
    for count in (2, 4, 16, 32) * 5:
        palette, tones = random.integers(0, 256, (count, 3), np.uint8), random.random((7, 3))
        assert (np.diff(luma(palette)[fitted_ramp(tones[np.argsort(luma(tones))], palette, {})]) >= 0).all()


@pytest.mark.parametrize("clusters", [1, 32])
def test_palette_colours_come_through_stylize_even_one_code_apart(valley, clusters):
    random = np.random.default_rng(clusters)
    colours = (random.integers(0, 255, (clusters, 1, 3)) + np.array(list(np.ndindex(2, 2, 2)))).astype(np.uint8)
    project = tonewright.change(with_palette(valley, codes(colours)), {"look.pixel.dither": 0})
    picture = np.tile(colours, (3, 3, 1))
    assert np.array_equal(tonewright.stylize(Image.fromarray(picture), project), picture)
