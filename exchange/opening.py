"""Finds the project that a name or a file stands for."""

import os
from pathlib import Path

from tonewright.exchange.bundles import BUNDLE_SUFFIX
from tonewright.exchange.bundles.unpacking import open_bundle
from tonewright.exchange.picture import PICTURE_FORMATS, project_in_picture
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import example_names, read_example, read_project
from tonewright.projects.inputs import inputs
from tonewright.projects.settings.project import Project

Source = str | os.PathLike[str]


def project_file(source: Source) -> Path | None:
    """The file that saving should write back to. An example, a bundle and a picture have none."""
    path = Path(source)
    return None if _is_example(source) or path.suffix.lower() in (*PICTURE_FORMATS, BUNDLE_SUFFIX) else path


def _is_example(source: Source) -> bool:
    return isinstance(source, str) and source.lower() in example_names() and not Path(source).is_file()


def _read(source: Source) -> Project:
    path = Path(source)
    if _is_example(source):
        return read_example(path.name.lower())
    if not path.suffix and not os.path.lexists(path):
        raise TonewrightError(f"{source}: no such file or example; the examples are {', '.join(example_names())}")
    if path.suffix.lower() == BUNDLE_SUFFIX:
        return open_bundle(path)
    return read_project(path) if project_file(source) else project_in_picture(path)


def open_project(source: Source) -> Project:
    """From a project file, a bundle, an exported PNG, or an example's name."""
    inputs().projects.append(project := _read(source))
    return project
