import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from uv import find_uv_bin

from systems import needs_program

ROOT = Path(__file__).parents[2]
pytestmark = needs_program("git")


def call(*command, cwd):
    return subprocess.run([str(part) for part in command], cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The working tree as a fresh repository, with nothing that git ignores."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in call("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    call("git", "init", cwd=folder)
    call("git", "add", ".", cwd=folder)
    call("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "All", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(find_uv_bin(), "build", "--wheel", "--python", sys.executable, "-o", folder, cwd=checkout)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_source_file(checkout, wheel):
    packages = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
    expected = {
        f"{package.replace('.', '/')}/{path.relative_to(checkout / folder).as_posix()}"
        for package, folder in packages.items()
        for path in (checkout / folder).rglob("*")
        if path.is_file()
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("tonewright/")} == expected


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_renders_outside_the_checkout(run, checkout, wheel, tmp_path, route):
    source, site = wheel if route == "wheel" else f"git+{checkout.as_uri()}", tmp_path / "site"
    call(
        find_uv_bin(), "pip", "install", "--no-deps", "--python", sys.executable, "--target", site, source, cwd=tmp_path
    )
    # -S leaves out the editable install, and the libraries are put back by hand.
    command = next(site.glob("bin/tonewright*"))
    libraries = f"{site}{os.pathsep}{Path(pytest.__file__).parents[1]}"
    result = run("render", "valley", "-o", "valley.png", program=("-S", command), PYTHONPATH=libraries)
    assert result.returncode == 0, result.stderr
    assert 30 < len(Image.open(tmp_path / "valley.png").getcolors()) <= 64
    result = run("render", "crypt", "-o", "crypt.png", program=("-S", command), PYTHONPATH=libraries)
    assert result.returncode == 0 and "placeholder" not in result.stderr, result.stderr
