"""Pictures are read a band at a time: with the same result, and in little more memory than their pixels take."""

import json

import numpy as np
import pytest
from PIL import Image, ImageOps

from tonewright.exchange.picture import picture_size, read_rgba
from tonewright.world.land.tilemap import HeightField

SMALL, LARGE = 1536, 5000  # pixels a side; the first fills the buffers whose size is capped
# Pillow's memory is hidden from tracemalloc, so this reads the kernel's mark. A first, small file loads the modules.
PEAKS = """
import json, re, sys
from pathlib import Path
import psutil, tonewright

def peak():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

def read(path):
    tonewright.inspect(path)
    for kind in ("heightmap", "texture", "palette", "plate"):
        tonewright.import_file(stage, path, kind)
        tonewright.api._LINKER._read.clear()
    tonewright.measure(path)

stage = tonewright.load("stage")
read("small.png")
before = peak()
read("large.png")
print(json.dumps(peak() - before))
"""


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.long
def test_memory_follows_the_pixels(run, tmp_path, mode):
    for name, side in (("small.png", SMALL), ("large.png", LARGE)):
        Image.new(mode, (side, side), "grey").save(tmp_path / name, compress_level=1)
    result = run(program=("-c", PEAKS))
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) / (LARGE**2 - SMALL**2) < 7  # bytes a pixel


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_mode_reads_as_pillow_would_give_it(tmp_path, orientation):
    size = (700, 500) if orientation == 1 else (7, 5)  # the first has more than one band
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (size[1], size[0], 4), np.uint8))
    exif = Image.Exif()
    exif[0x0112] = orientation
    modes = {"png": "1 L LA P RGB RGBA", "jpg": "L RGB CMYK", "tif": "RGB RGBA", "bmp": "RGB", "tga": "RGBA"}
    for suffix, mode in [(key, each) for key in modes for each in modes[key].split()]:
        noise.convert(mode).save(path := tmp_path / f"a.{suffix}", exif=exif)
        with path.open("rb") as file, Image.open(file) as picture:  # by name, it garbles a turned RGBA TIFF
            expected = ImageOps.exif_transpose(picture).convert("RGBA")
        assert np.array_equal(read_rgba(path), expected) and picture_size(path) == expected.size


def test_heights_reduced_by_bands_are_those_reduced_whole():
    samples = np.random.default_rng(0).integers(0, 1000, (1001, 803, 1), np.uint16)
    whole = Image.fromarray((samples[..., 0] / 999).astype(np.float32))
    for factor in (1, 3, 7):
        assert np.array_equal(HeightField(samples, 0, 999).reduced(factor), whole.reduce(factor))
