"""A sound file is read, or is named for what it is. Only a damaged one is called damaged."""

import gzip
import io
import struct
import wave
import zipfile

import imagecodecs
import numpy as np
import pytest
from PIL import Image

import tonewright
from assets import Gltf, png_of, tiff_of, written
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError

NOISE = np.random.default_rng(0).integers(0, 256, (16, 24, 3), np.uint8)
GREY = NOISE[..., 0]


def pillow_file(kind):
    Image.fromarray(NOISE).save(content := io.BytesIO(), kind)
    return content.getvalue()


def zip_file():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "a")
    return content.getvalue()


def wav_file():
    with wave.open(content := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(90))
    return content.getvalue()


def with_tag(content, tag, old, new):
    return content.replace(struct.pack("<HHIH", tag, 3, 1, old), struct.pack("<HHIH", tag, 3, 1, new))


REST = bytes(range(199))
FOREIGN = {
    "OpenEXR": b"v/1\x01\2\0\0\0channels\0chlist\0" + REST,
    "SVG": b'<?xml version="1.0"?>\n<!-- Made by hand -->\n<svg xmlns="http://www.w3.org/2000/svg"/>',
    "HEIC": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + REST,
    "JPEG XL": imagecodecs.jpegxl_encode(NOISE, usecontainer=True),
    "Radiance": imagecodecs.rgbe_encode(NOISE.astype("f4"), header=True),
    "KTX": b"\xabKTX 20\xbb\r\n\x1a\n" + REST,
    "PDF": pillow_file("PDF"),
    "zip": zip_file(),
    "compressed": gzip.compress(REST, mtime=0),
    "FBX": b"Kaydara FBX Binary  \0\x1a\0" + REST,
    "Blender": b"BLENDER-v402" + REST,
    "glTF 1.0": b"glTF" + struct.pack("<4I", 1, 22, 2, 0) + b"{}",
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 123\n",
    r"audio file \(\.wav": wav_file(),
    r"audio file \(\.ogg": b"OggS\0\2" + REST,
    r"audio file \(\.mp3": b"ID3\4\0\0" + REST,
}
NAMES = ("a.png", "a.tif", "a.hgt", "a.glb", "a.obj", "a.vox", "a.tmx", "a.gpl", "a.json")


@pytest.mark.parametrize("kind", FOREIGN)
def test_every_reader_names_a_kind_that_is_not_read(tmp_path, kind):
    attempts = [(name, None) for name in NAMES] + [("a.png", use) for use in ("heightmap", "palette", "plate", "map")]
    for name, use in attempts:
        with pytest.raises(TonewrightError, match=f"{name}: it is .*{kind}.*not read") as caught:
            tonewright.inspect(written(tmp_path / name, FOREIGN[kind]), use)
        assert "damaged" not in str(caught.value)


@pytest.mark.parametrize("suffix", ["wav", "ogg", "mp3"])
def test_audio_under_its_own_name_is_not_read(tmp_path, suffix):
    path = written(tmp_path / f"a.{suffix}", FOREIGN[rf"audio file \(\.{suffix}"])
    for use in (None, "sprite", "heightmap", "palette", "model", "source"):
        with pytest.raises(TonewrightError, match="not read"):
            tonewright.inspect(path, use)


def test_a_file_that_is_read_under_another_name_is_named(tmp_path):
    for name, content, kind in (("a.glb", png_of(NOISE), "PNG"), ("a.png", Gltf().textured(NOISE).binary(), "glTF")):
        with pytest.raises(TonewrightError, match=f"it is a {kind} .* under this name"):
            tonewright.inspect(written(tmp_path / name, content))


def test_a_raw_file_that_starts_as_an_mp3_does_is_still_asked_for_its_width(tmp_path):
    with pytest.raises(TonewrightError, match=r"terrain\.raw\.width"):
        tonewright.inspect(written(tmp_path / "a.r16", np.arange(-5, 7).astype(">i2").tobytes()))


VARIANTS = {
    "Photoshop": b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, 2, 2, 32, 3) + bytes(14 + 48),
    "DDS": pillow_file("DDS")[:80] + struct.pack("<I4s", 4, b"ETC1") + pillow_file("DDS")[88:],
    "JPEG of over 8 bits": imagecodecs.jpeg8_encode(GREY.astype("u2") * 16, bitspersample=12),
    "PostScript": pillow_file("EPS"),
    "TIFF with JBIG compression": with_tag(tiff_of(GREY), 259, 1, 34661),
    "TIFF with CIELAB colour": tiff_of(NOISE.astype("u2"), photometric="cielab"),
    "TIFF with 64-bit COMPLEX": tiff_of(GREY.astype("c8")),
}


@pytest.mark.parametrize("kind", VARIANTS)
@pytest.mark.parametrize("use", [None, "heightmap", "texture"])
def test_a_variant_with_no_decoder_is_named(tmp_path, kind, use):
    with pytest.raises(TonewrightError, match=f"a.png: it is .*{kind}.*not read"):
        tonewright.inspect(written(tmp_path / "a.png", VARIANTS[kind]), use)


TIFFS = {
    "big-endian BigTIFF": (NOISE, {"bigtiff": True, "byteorder": ">"}),
    "grey big-endian BigTIFF": (GREY, {"bigtiff": True, "byteorder": ">"}),
    "LERC": (GREY, {"compression": "lerc"}),
    "Zstandard": (NOISE, {"compression": "zstd"}),
    "PNG": (NOISE, {"compression": "png"}),
    "five bands": (np.dstack([GREY] * 5), {"photometric": "minisblack", "planarconfig": "contig"}),
    "doubles": (GREY / 255, {}),
    "deep planes": (np.moveaxis(NOISE, 2, 0).astype("u2") * 257, {"photometric": "rgb", "planarconfig": "separate"}),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TIFFS)
def test_a_tiff_that_pillow_lacks_is_read(tmp_path, name):
    samples, options = TIFFS[name]
    path = written(tmp_path / "a.tif", tiff_of(samples, **options))
    assert np.array_equal(read_rgba(path)[..., :3], NOISE if samples.size == NOISE.size else np.dstack([GREY] * 3))
    assert {tonewright.inspect(path, use)["width"] for use in (None, "heightmap", "source")} == {24}


@pytest.mark.filterwarnings("ignore:::PIL.TiffImagePlugin")
def test_damage_is_still_called_damage(tmp_path):
    cut = {
        "a.png": png_of(NOISE)[:14],
        "b.png": png_of(NOISE)[:-300],
        "c.png": REST,
        "a.jpg": pillow_file("JPEG")[:-200],
        "a.tif": tiff_of(GREY.astype("f4"), compression="lzw")[:-200],
        "b.tif": tiff_of(GREY, bigtiff=True, byteorder=">")[:-200],
        "a.glb": Gltf().textured(NOISE).binary()[:-200],
    }
    for name, content in cut.items():
        with pytest.raises(TonewrightError, match=f"{name}: .*(damaged|[Tt]runcated)"):
            tonewright.inspect(written(tmp_path / name, content))
