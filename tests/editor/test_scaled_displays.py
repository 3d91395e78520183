"""Only a screenshot of the X screen shows whether the window system resampled the viewport."""

from pathlib import Path

import pytest

from systems import IS_WINDOWS, WITH_DISPLAY


@pytest.mark.parametrize("factor", ["1", "1.25", "1.5"])
@pytest.mark.parametrize("window", ["shared"] if IS_WINDOWS else ["own", "shared"])
@pytest.mark.long
def test_texels_are_even_and_brushes_aim_true(run, factor, window):
    script = Path(__file__).with_name("on_screen.py")
    result = run(window, program=(script,), **WITH_DISPLAY, QT_SCALE_FACTOR=factor, PYTHONPATH=str(script.parents[1]))
    assert result.returncode == 0, result.stderr
