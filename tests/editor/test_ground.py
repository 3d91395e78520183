from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from qtpy.QtCore import QPoint

from systems import WINDOW_WITHOUT_GL, WITHOUT_GL


def test_the_editor_works_with_no_gl(run, tmp_path):
    script = Path(__file__).with_name("without_gl.py")
    result = run(
        program=(script,),
        **WINDOW_WITHOUT_GL,
        PYTHONPATH=str(script.parents[1]),
    )
    assert result.returncode == 0 and "Traceback" not in result.stderr, result.stderr
    size = "{}x{}".format(*Image.open(tmp_path / "flat.png").size)
    headless = run("render", "flat.tonewright", "-o", "again.png", "--size", size, **WITHOUT_GL)
    assert headless.returncode == 0 and "warning" in headless.stderr and "flat renderer" in headless.stderr
    assert np.array_equal(*(np.asarray(Image.open(tmp_path / name)) for name in ("flat.png", "again.png")))


def test_split_and_difference_views_and_the_minimap(editor):
    editor.press("F6")
    flat = editor.frame()
    editor.press("F7")
    editor.drag(editor.viewport, editor.viewport.rect().center(), QPoint(300, 200))
    differs = (editor.frame() != flat).any(-1)[30:]
    assert 0 < differs[:, :290].mean() < 0.2 and not differs[:, 310:].any()
    editor.press("F8")
    assert 0 < editor.frame().mean() < 12

    panel = editor.panel("Ground")
    editor.click(panel.minimap, QPoint(panel.minimap.width() // 4, panel.minimap.height() * 3 // 4))
    assert editor.project.camera.target[::2] == pytest.approx((-28, 28))
    editor.click(panel.swatches.buttons["mud"])
    assert (editor.studio.toolbox.tool, editor.studio.toolbox.brush.material) == (
        "material",
        "mud",
    ) and panel.isVisible()
