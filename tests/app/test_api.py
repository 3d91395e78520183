import re
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_script_runs(run, tmp_path):
    script = "\n".join(re.findall(r"```python\n(.*?)```", (DOCS / "scripting.md").read_text("utf-8"), re.DOTALL))
    result = run(program=("-c", script))
    assert result.returncode == 0, result.stderr
    assert Image.open(tmp_path / "evening.png").size == (1920, 1080)


def test_renderers_keep_apart_and_need_no_qt(run):
    script = """
import sys, tonewright
valley = tonewright.load("valley")
first, second = tonewright.Renderer(), tonewright.Renderer()
expected = first.render(valley, (90, 60)).tobytes()
second.render(tonewright.change(valley, {"seed": 1}), (50, 50))
second.close()
assert first.render(valley, (90, 60)).tobytes() == expected
assert not any(name.startswith("PySide") for name in sys.modules)
second.render(valley)
"""
    assert run(program=("-c", script)).stderr.endswith("this renderer has been closed\n")
