"""What the tests need that differs between Linux and Windows."""

import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

IS_WINDOWS = sys.platform == "win32"

# For file names: markup, and a letter that is not UTF-8, as far as the system allows them.
MARKUP = "&lt;b&gt;" if IS_WINDOWS else "<b>"
ODD_LETTER = "\u00f6" if IS_WINDOWS else os.fsdecode(b"\xf6")

# For the environment of a child process.
WITH_DISPLAY = {name: os.environ[name] for name in ("DISPLAY",) if name in os.environ}
WITHOUT_GL = {"GLCONTEXT_WIN_LIBGL": "absent.dll"} if IS_WINDOWS else {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
WINDOW_WITHOUT_GL = WITH_DISPLAY | (
    {"QT_OPENGL": "software", "QT_OPENGL_DLL": "absent.dll"} if IS_WINDOWS else {"QT_XCB_GL_INTEGRATION": "none"}
)


def home_in(folder):
    """The environment that keeps preferences, presets and autosaves in `folder`."""
    if IS_WINDOWS:
        return {"WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder)}
    return {f"XDG_{name}_HOME": str(Path(folder, name.lower())) for name in ("CONFIG", "STATE", "DATA")}


def resident_bytes():
    return psutil.Process().memory_info().rss


def _has_symbolic_links():
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        with suppress(OSError):
            link.symlink_to("target")
        return link.is_symlink()


HAS_SYMBOLIC_LINKS = _has_symbolic_links()
needs_symbolic_links = pytest.mark.skipif(not HAS_SYMBOLIC_LINKS, reason="Wine 8 makes no symbolic links")


def link(alias, target):
    """A second name for a file: a symbolic link where there are any, and otherwise a hard one."""
    (alias.symlink_to if HAS_SYMBOLIC_LINKS else alias.hardlink_to)(target)


def not_on_windows(reason):
    return pytest.mark.skipif(IS_WINDOWS, reason=reason)


def needs_program(name):
    """On Linux, where scripts/test installs it, a missing program is a failure."""
    return pytest.mark.skipif(IS_WINDOWS and not shutil.which(name), reason=f"{name} is not installed for Windows")
