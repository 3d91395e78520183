"""Chooses what PyInstaller is given, and discards the last freeze if that has changed."""

import ast
import hashlib
import json
import shutil
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from scripts.download.build import HERE, Build
from tonewright.editor.emblem import ICON_SIDES, emblem

# Those that tifffile or Tonewright can call. imagecodecs loads each on first use, where PyInstaller cannot see it.
CODECS = (
    *("_shared", "_shared_cython", "_imcd", "_ccitt", "_deflate", "_jpeg2k", "_jpeg8", "_jpegxl", "_jpegxr", "_lerc"),
    *("_ljpeg", "_lzma", "_png", "_webp", "_zlib", "_zstd"),
)
# Of the files that match a pattern, those whose names have none of its words are removed before the freeze.
# So the libraries that only they need stay out too.
_KEPT = {
    "imagecodecs/_*.so": tuple(f"{codec}." for codec in CODECS),
    "imagecodecs/_*.pyd": tuple(f"{codec}." for codec in CODECS),
    "PySide6/**/plugins/*/*": (
        *("qwindows.", "qxcb", "qwayland.", "qoffscreen.", "xdg-shell", "qt-plugin-wayland-egl", "bradient"),
        *("qxdgdesktopportal", "composeplatform", "ibusplatform"),
    ),
    "PySide6/**/translations/*.qm": (),
    "PySide6/opengl32sw.dll": (),  # moderngl would not draw through it
    "qtawesome/fonts/*": ("materialdesignicons6-",),
    "font_source_sans_pro/files/*": ("-Semibold.ttf", "LICENSE"),
}


def _prune(site: Path) -> None:
    for pattern, words in _KEPT.items():
        for path in list(site.glob(pattern)):
            if not any(word in path.name for word in words):
                path.unlink()


def _imports(site: Path) -> Iterator[str]:
    """Every module that Tonewright's source names."""
    homes = site, Path(sysconfig.get_path("stdlib"))
    for source in (site / "tonewright").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module
                for name in (f"{node.module}.{alias.name}" for alias in node.names):
                    paths = (home / f"{name.replace('.', '/')}{end}" for home in homes for end in ("", ".py"))
                    if any(path.exists() for path in paths):
                        yield name


def prepare(build: Build) -> None:
    _prune(build.site)
    for name in ("tonewright.spec", "start.py"):
        shutil.copy(HERE / name, build.work)
    largest, *others = (emblem(side) for side in sorted(ICON_SIDES, reverse=True))
    largest.save(build.work / "icon.ico", sizes=[(side, side) for side in ICON_SIDES], append_images=others)

    modules = {name for name in _imports(build.site) if name.partition(".")[0] != "tonewright"}
    modules |= {"font_source_sans_pro", *(f"imagecodecs.{codec}" for codec in CODECS)}
    versions = {name: each.version for name, each in build.distributions().items()}
    recipe = Path(__file__), build.work / "tonewright.spec", build.work / "start.py", build.work / "icon.ico"
    key = repr(sorted(versions.items())).encode() + b"".join(path.read_bytes() for path in recipe)
    plan = {"key": hashlib.sha256(key).hexdigest(), "version": versions["tonewright"], "modules": sorted(modules)}

    plan_file = build.work / "plan.json"
    last_key = json.loads(plan_file.read_text())["key"] if plan_file.exists() else None
    if last_key != plan["key"] or not modules <= build.contents().get("modules", {}).keys():
        for stale in (build.frozen, build.work / "scratch"):
            shutil.rmtree(stale, ignore_errors=True)
    plan_file.write_text(json.dumps(plan))
