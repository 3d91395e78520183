"""Real GL and real Qt. Without them these fixtures fail; nothing is skipped.

In this process all GL goes through Qt, since a standalone context beside a window's can crash. The standalone
route is tested in subprocesses.
"""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from systems import IS_WINDOWS, home_in
from tonewright.editor.platform import prepare_qt, require_gl, require_window_system
from tonewright.projects.edits import with_values
from tonewright.projects.files import read_example
from tonewright.render.camera import Shot
from tonewright.render.renderer import GLRenderer

_PATIENCE = 300 if IS_WINDOWS else 120  # seconds for a child process; Wine is slow
prepare_qt()


def pytest_addoption(parser):
    parser.addoption("--renew-golden", action="store_true", help="write the golden images again")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Windows share one screen and one keyboard focus, so their tests all run in one process.

    A `sampled` test leaves most of its cases to the long run.
    """
    cases = Counter()
    for item in items:
        if sampled := item.get_closest_marker("sampled"):
            if cases[item.function] % sampled.args[0]:
                item.add_marker(pytest.mark.long)
            cases[item.function] += 1
        if item.path.parent.name == "editor":
            item.add_marker(pytest.mark.xdist_group("screen"))


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    for name, value in home_in(tmp_path_factory.mktemp("home")).items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="session")
def qapp_args():
    require_window_system()
    return ["tonewright"]


@pytest.fixture(scope="session")
def offscreen(qapp):
    from qtpy.QtGui import QOffscreenSurface, QOpenGLContext

    from tonewright.editor.viewport.gl import current_context

    require_gl()
    surface, context = QOffscreenSurface(), QOpenGLContext()
    surface.create()
    assert context.create() and context.makeCurrent(surface)
    return surface, context, GLRenderer(current_context())


@pytest.fixture
def renderer(offscreen):
    surface, context, renderer = offscreen
    context.makeCurrent(surface)
    yield renderer
    context.makeCurrent(surface)
    assert renderer.gpu.context.error == "GL_NO_ERROR"


@pytest.fixture(scope="session")
def valley():
    return read_example("valley")


@pytest.fixture(scope="session")
def meadow():
    return read_example("meadow")


@pytest.fixture(scope="session")
def frontier():
    return read_example("frontier")


@pytest.fixture(scope="session")
def samples():
    """Real users' files, which are not part of the project."""
    folder = Path(os.environ.get("TONEWRIGHT_SAMPLES", Path(__file__).parents[2] / "shared/samples"))
    if not folder.is_dir():
        pytest.skip("no folder of samples; set TONEWRIGHT_SAMPLES")
    return folder


@pytest.fixture
def draw(renderer, valley):
    """Renders the valley with some changes, as an array."""

    def draw(changes=None, size=(427, 240), scale=1, project=valley, **shot):
        return np.asarray(renderer.image(with_values(project, changes or {}), Shot(size, scale=scale, **shot)))

    return draw


@pytest.fixture
def run(tmp_path):
    """Runs the command line in an empty folder, with no display unless one is given."""

    def run(*arguments, program=("-m", "tonewright"), **environment):
        headless = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
        command = [sys.executable, *program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=tmp_path, env=headless | environment, capture_output=True, text=True, timeout=_PATIENCE
        )

    return run
