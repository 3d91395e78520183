"""Saves projects, presets and pictures."""

from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from tonewright.exchange.bundles.unpacking import with_own_copies
from tonewright.exchange.linking import Linker
from tonewright.exchange.picture import encoded_picture
from tonewright.exchange.writing.guard import guarded
from tonewright.projects.files import to_bytes
from tonewright.projects.presets import preset_text
from tonewright.projects.settings.project import Project


def save_project(project: Project, path: Path, linker: Linker) -> Project:
    """Returns it as it was saved: files that came from a bundle are copied beside it, and linked there."""
    with guarded(project, linker, saves_project=True) as delivery:
        project = with_own_copies(project, path, linker, delivery)
        delivery.write(path, to_bytes(project, path))
    return project


def save_preset(project: Project, path: Path, linker: Linker, sections: Iterable[str] | None = None) -> None:
    with guarded(project, linker) as delivery:
        delivery.write(path, preset_text(project, path, sections).encode())


def save_picture(image: Image.Image, path: Path, project: Project, linker: Linker, time: float | None = None) -> None:
    with guarded(project, linker) as delivery:
        delivery.write(path, encoded_picture(image, path, project, time))
