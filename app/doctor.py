"""Reports what is installed and what works."""

import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata

from tonewright.projects.errors import TonewrightError


@dataclass(frozen=True)
class Finding:
    subject: str
    detail: str
    is_fine: bool = True
    is_needed: bool = True


def _libraries() -> Iterator[Finding]:
    for name in dict.fromkeys(re.split(r"[^\w-]", each)[0] for each in metadata.requires("tonewright") or []):
        try:
            yield Finding(name, metadata.version(name))
        except metadata.PackageNotFoundError:
            yield Finding(name, f"missing; run: pip install {name}", is_fine=False)


def _rendering() -> Finding:
    try:
        from tonewright.render.gl.context import standalone_context

        context = standalone_context()
    except (ImportError, TonewrightError) as error:
        return Finding("Rendering", str(error), is_fine=False)
    detail = f"{context.info['GL_RENDERER']}, OpenGL {context.info['GL_VERSION']}"
    context.release()
    return Finding("Rendering", detail)


def _editor() -> Finding:
    # In a process of its own: Qt's context and a standalone one crash when they share a process.
    probe = subprocess.run([sys.executable, "-m", "tonewright.editor.platform"], capture_output=True, text=True)
    lines = (probe.stdout or probe.stderr or "Qt did not start").strip().splitlines()
    return Finding("Editor", lines[-1], is_fine=probe.returncode == 0, is_needed=False)


def findings() -> Iterator[Finding]:
    yield Finding("Tonewright", metadata.version("tonewright"))
    yield Finding("Python", f"{platform.python_version()} on {platform.platform()}")
    yield from _libraries()
    yield _rendering()
    yield _editor()
