"""Twelve megapixels to 58 colours: whole commands, from a JPEG to a PNG, against ImageMagick and Pillow."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import tonewright
from timing import commands_in_turn, medians_in_turn, report
from tonewright.world.cache import Cache
from tonewright.world.scene.colours import colouring_of

PILLOW = """import sys
from PIL import Image
Image.open(sys.argv[1]).quantize(palette=Image.open(sys.argv[2])).save(sys.argv[3])"""


def photograph() -> Image.Image:
    """Detail at every scale, and a sensor's noise. It has about as many colours as a real one."""
    random, total = np.random.default_rng(0), np.zeros((3000, 4000, 3), np.float32)
    for cells, strength in ((2, 45), (8, 25), (40, 14), (200, 8), (1000, 4)):
        noise = random.standard_normal((3 * cells, 4 * cells, 4), np.float32)
        for channel in range(3):
            layer = Image.fromarray(noise[..., 3] + 0.5 * noise[..., channel])
            total[..., channel] += strength * np.asarray(layer.resize((4000, 3000), Image.Resampling.BICUBIC))
    return Image.fromarray((120 + total).clip(0, 255).astype(np.uint8))


with tempfile.TemporaryDirectory() as home:
    photo, swatches, saved, output = (Path(home, name) for name in ("a.jpg", "b.png", "c.tonewright", "d.png"))
    photograph().save(photo, quality=92)
    palette = colouring_of(tonewright.load("valley", {"look.pixel.colours": 58}), Cache()).palette
    assert len(palette) == 58
    project = tonewright.load("valley", {"look.pixel.palette": [f"#{bytes(colour).hex()}" for colour in palette]})
    tonewright.save(project, saved)
    strip = Image.frombytes("P", (58, 1), bytes(range(58)))
    strip.putpalette(palette.tobytes())
    strip.save(swatches)
    picture = Image.open(photo).convert("RGB")
    report("Distinct colours in the picture", f"{len(picture.getcolors(2**24)):,}")

    stylize = [sys.executable, "-m", "tonewright", "stylize", photo, "-o", output, "--project"]
    ours, magick, undithered, pillow, printed = commands_in_turn(
        [
            [*stylize, saved],
            ["convert", photo, "-remap", swatches, output],
            ["convert", photo, "+dither", "-remap", swatches, output],
            [sys.executable, "-c", PILLOW, photo, swatches, output],
            [*stylize, "moor"],
        ],
        runs=3,
    )
    report("tonewright stylize", str(ours), ours.megabytes < 1024)
    report(
        "ImageMagick's -remap", f"{magick}, {magick.seconds / ours.seconds:.1f}×", magick.seconds >= 3 * ours.seconds
    )
    report("  with no dither", f"{undithered}, {undithered.seconds / ours.seconds:.1f}×")
    report("Pillow's quantize", f"{pillow}, {pillow.seconds / ours.seconds:.2f}×")
    report("tonewright stylize, as a print", str(printed), printed.megabytes < 1024)
    costs = medians_in_turn(
        [lambda _: tonewright.stylize(picture, project), lambda _: picture.quantize(palette=strip)], runs=3
    )
    report("In memory: ours, Pillow's", f"{costs[0]:.0f}, {costs[1]:.0f} ms")
