"""The examples against stored pictures. After a deliberate change: scripts/test --renew-golden -k golden"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tonewright.projects.files import example_names, read_example

GOLDEN = Path(__file__).parents[1] / "golden"
CASES = [(name, "") for name in example_names()] + [("valley", theme) for theme in ("winter", "dusk")]


@pytest.mark.parametrize(("example", "theme"), CASES)
def test_golden(draw, renderer, request, tmp_path, example, theme):
    assert "llvmpipe" in renderer.gpu.context.info["GL_RENDERER"], "these pictures are of Mesa's software renderer"
    picture = draw({"theme.preset": theme} if theme else {}, (320, 180), project=read_example(example), time=1)
    path = GOLDEN / f"{'-'.join(filter(None, (example, theme)))}.png"
    if request.config.getoption("--renew-golden"):
        Image.fromarray(picture).save(path, optimize=True)
    wrong = (np.abs(picture.astype(int) - np.asarray(Image.open(path))) > 2).any(-1)
    Image.fromarray(np.hstack([picture, np.dstack([wrong * np.uint8(255)] * 3)])).save(tmp_path / path.name)
    assert wrong.mean() < 0.01, f"see {tmp_path / path.name}"
