import os
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

from assets import written

ROOT = Path(__file__).parents[2]


def test_it_needs_no_newer_glibc_than_the_manual_says(linux):
    libraries = [path for path in linux.folder.rglob("*.so*") if not path.is_symlink()]
    headers = subprocess.check_output(["objdump", "-p", linux.folder / "tonewright", *libraries], text=True)
    newest = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", headers))
    assert f"glibc 2.{newest} " in (ROOT / "docs/installing.md").read_text("utf-8")


def test_it_brings_nothing_that_a_graphics_driver_needs(linux):
    drivers = re.compile(r"lib(stdc\+\+|gcc_s|E?GL\w*|OpenGL|drm|gbm|X11|xcb|wayland-\w+|z|zstd|expat|c|m)\.so")
    assert [path.name for path in linux.folder.rglob("lib*") if drivers.match(path.name)] == []


@pytest.mark.parametrize(
    "words",
    [
        "picture a.png --size 64x36 --indexed",
        *(f"animation a.{ending} --size 64x36 --seconds 0.2" for ending in ("gif", "apng", "webp")),
        *("palette a.gpl", "atlas a.png", "maps maps", "gltf a.glb", "bundle a.zip"),
    ],
)
def test_each_other_export_has_its_libraries(linux, tmp_path, words):
    kind, output, *options = words.split()
    result = linux.run(tmp_path, "export", "stage", kind, "-o", output, *options)
    assert (result.returncode, result.stderr) == (0, "")
    assert (tmp_path / output).stat().st_size


def test_the_window_uses_its_own_python_and_opens_the_manual(linux, tmp_path):
    browser = f'#!/bin/sh\necho "$1 <$LD_LIBRARY_PATH>" >{tmp_path}/asked\n'
    written(linux.programs / "xdg-open", browser).chmod(0o755)
    with linux.window(tmp_path, "Tonewright$", "empty") as (process, window):
        mapped = set(re.findall(r" (/.*(?:python|site-packages).*)", Path(f"/proc/{process.pid}/maps").read_text()))
        assert mapped and all(Path(path).is_relative_to(linux.folder) for path in mapped)
        linux.xdotool("windowfocus", "--sync", window, "sleep", 1, "key", "--delay", 500, "alt+h", "m")
        asked = linux.eventually(lambda: (tmp_path / "asked").exists() and (tmp_path / "asked").read_text(), 60)
    assert unquote(asked) == f"file://{linux.folder}/manual/index.html <>\n"


def test_it_joins_the_applications_menu_and_leaves_it(linux, tmp_path):
    def add_to_menu(*arguments):
        environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
        subprocess.run([linux.folder / "add-to-menu", *arguments], env=environment, check=True)

    add_to_menu()
    entry = tmp_path / "applications/tonewright.desktop"
    subprocess.run(["desktop-file-validate", entry], check=True)
    assert f'Exec="{linux.folder}/tonewright" --no-console %f' in entry.read_text("utf-8")
    add_to_menu("--remove")
    assert list(tmp_path.rglob("*tonewright*")) == []
