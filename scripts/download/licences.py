"""Finds the owner of every frozen file, and gathers their licences. A file that has none stops the build."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from scripts.download.build import HERE, Build

_LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying|notice|patents)|\.cdx\.json$|cyclonedx", re.IGNORECASE)
_COMMON, _NOTICES = Path("/usr/share/common-licenses"), HERE / "notices"
_QT = (_NOTICES / "qt.txt", _COMMON / "LGPL-3", _COMMON / "GPL-3")
# What the wheels leave out.
_ADDED = {
    "pyside6_essentials": (*_QT, Path("/usr/share/doc/libicu-dev/copyright")),
    "qtawesome": (_NOTICES / "material-design-icons.txt", _COMMON / "Apache-2.0"),
    "shiboken6": _QT,
    "ufbx": (_NOTICES / "ufbx.txt",),
}


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    terms: str
    texts: tuple[Path, ...]


def _wheel(wheel: metadata.Distribution) -> Part:
    about = wheel.metadata
    classified = [each.rpartition(" :: ")[2] for each in about.get_all("Classifier", []) if each.startswith("License")]
    stated = about["License"] if "License" in about and len(about["License"]) < 40 else ""
    terms = about["License-Expression"] if "License-Expression" in about else ", ".join(classified) or stated
    names = (each for each in wheel.files or () if _LICENCE_FILE.search(str(each)) and each.suffix != ".py")
    texts = (*(Path(each.locate()) for each in names), *_ADDED.get(wheel.name.lower(), ()))
    return Part(wheel.name, wheel.version, terms, texts)


def _conda_files(prefix: Path) -> Iterator[tuple[Path, Part]]:
    for record in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text("utf-8"))
        texts = (Path(package["extracted_package_dir"]) / "info/licenses").rglob("*")
        part = Part(package["name"], package["version"], package["license"], tuple(filter(Path.is_file, texts)))
        yield from ((prefix / name, part) for name in package["files"])


def _linux_part(path: Path) -> Part:
    """For a file that came with the system, or with the Python that is being frozen."""
    library = Path(os.__file__).parent
    if path.is_relative_to(library) or path.name.startswith("libpython"):
        return Part("python", sys.version.split()[0], "Python-2.0", (library / "LICENSE.txt",))
    name = subprocess.check_output(["dpkg-query", "--search", f"*/{path.resolve().name}"], text=True).partition(":")[0]
    version = subprocess.check_output(["dpkg-query", "--show", "--showformat=${Version} ", name], text=True)
    return Part(name, version.split()[0], "", (Path("/usr/share/doc", name, "copyright"),))


def _parts(build: Build) -> set[Part]:
    wheels = {name: _wheel(each) for name, each in build.distributions().items()}
    wheels["pyinstaller"] = replace(wheels["pyinstaller"], terms="GPL-2.0-or-later WITH Bootloader-exception")
    owners = {
        Path(file.locate()): wheels[name] for name, each in build.distributions().items() for file in each.files or ()
    }
    if build.system == "windows":
        owners |= dict(_conda_files(build.work.parents[1] / "wine/python"))
    owners = {Path(str(path).lower()): part for path, part in owners.items()}  # as Windows compares them
    parts = {wheels["tonewright"], wheels["pyinstaller"]}  # the program itself is PyInstaller's loader
    for sources in build.contents().values():
        for source in sources.values():
            path = Path(source.removeprefix("Z:").replace("\\", "/"))
            if part := owners.get(Path(str(path).lower())):
                parts.add(part)
            elif source in ("", "-") or path.name == "base_library.zip":  # Python's own, or a package with no file
                continue
            elif build.system == "linux":
                parts.add(_linux_part(path))
            else:
                sys.exit(f"{source} is bundled, and belongs to no package whose licence is known")
    return parts


def write_licences(build: Build, folder: Path) -> None:
    lines = ["Tonewright is made of these parts. Each has a folder here, with its licence in full.", ""]
    for part in sorted(_parts(build), key=lambda part: part.name.lower()):
        if not part.texts:
            sys.exit(f"{part.name} is bundled, and has no licence file; add one to {__file__}")
        (home := folder / part.name.lower()).mkdir(parents=True)
        for text in part.texts:
            is_ambiguous = text.name == "copyright" or [each.name for each in part.texts].count(text.name) > 1
            name = "-".join(text.parts[-3:]) if is_ambiguous else text.name
            shutil.copyfile(text, home / (name if name.endswith((".txt", ".json")) else f"{name}.txt"))
        lines.append(f"{part.name:<24}{part.version:<18}{part.terms}".rstrip())
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")
