"""Lays out the folder that the user unpacks, and packs it."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from scripts.download.build import HERE, ROOT, Build
from scripts.download.licences import write_licences
from tonewright.editor.emblem import emblem
from tonewright.editor.help.pages import write_manual

_MOST_BYTES = 150_000_000
# Not every library: stripping breaks some of those that wheels have patched.
_WITH_DEBUG_TABLES = ("libpython*", "python*/lib-dynload/*.so", "DracoPy*.so", "ufbx/*.so", "moderngl/*.so")


def assemble(build: Build) -> None:
    folder, internal = build.folder, build.folder / "_internal"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(build.frozen / "tonewright", folder, symlinks=True, copy_function=os.link)
    unwanted = shutil.ignore_patterns("manual", "__pycache__")
    shutil.copytree(build.site / "tonewright", internal / "tonewright", ignore=unwanted)
    for record in build.site.glob("*.dist-info/METADATA"):  # `doctor` lists the versions
        (internal / record.parent.name).mkdir(exist_ok=True)
        (internal / record.parent.name / record.name).write_bytes(record.read_bytes())

    shutil.copytree(build.site / "tonewright/projects/examples", folder / "examples")
    write_manual(folder / "manual")
    write_licences(build, folder / "licences")
    shutil.copytree(HERE / build.system, folder, dirs_exist_ok=True)
    if build.system == "windows":
        # Windows tries .com before .exe, so `tonewright` typed in a console is the program that has one.
        (folder / "console.exe").rename(folder / "tonewright.com")
    else:
        emblem(256).save(folder / "icon.png")
        paths = [path for pattern in _WITH_DEBUG_TABLES for path in internal.glob(pattern)]
        subprocess.run(["strip", "--strip-debug", *paths], check=True)


def _unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def _pack(build: Build, file: Path) -> None:
    if build.system == "windows":
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for path in sorted(build.folder.rglob("*")):
                zipped.write(path, path.relative_to(build.work))
    else:
        with tarfile.open(file, "w:gz", compresslevel=6) as tar:
            tar.add(build.folder, build.folder.name, filter=_unowned)


def archive(build: Build) -> None:
    ending = "x86_64.zip" if build.system == "windows" else f"{platform.machine()}.tar.gz"
    name = f"tonewright-{build.distributions()['tonewright'].version}-{build.system}-{ending}"
    _pack(build, draft := build.work / name)
    if (size := draft.stat().st_size) > _MOST_BYTES:
        sys.exit(f"{draft} is {size / 1e6:.0f} MB, and the limit is {_MOST_BYTES / 1e6:.0f} MB")
    (dist := ROOT / "dist").mkdir(exist_ok=True)
    for older in dist.glob(f"tonewright-*-{build.system}-*"):
        older.unlink()
    shutil.move(draft, dist / name)
    print(f"dist/{name}: {size / 1e6:.0f} MB")
