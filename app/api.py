"""The Python API."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from PIL import Image

from tonewright.exchange.opening import Source, open_project
from tonewright.exchange.picture import picture_format, save_picture
from tonewright.projects.edits import value_at, with_values
from tonewright.projects.errors import SettingError as SettingError
from tonewright.projects.errors import TonewrightError as TonewrightError
from tonewright.projects.files import example_names, save_project
from tonewright.projects.settings.project import Project as Project
from tonewright.render.camera import Pair, Shot
from tonewright.render.context import standalone_context
from tonewright.render.renderer import GLRenderer


def examples() -> list[str]:
    return example_names()


def load(source: Source, settings: Mapping[str, object] | None = None) -> Project:
    """Reads a project file, an exported PNG or an example, and applies any changes."""
    return change(open_project(source), settings or {})


def change(project: Project, settings: Mapping[str, object]) -> Project:
    """A copy with settings changed by name, such as `{"light.hour": 17}`."""
    return with_values(project, settings)


def value(project: Project, setting: str) -> Any:
    return value_at(project, setting)


def save(project: Project, path: Source) -> None:
    save_project(project, Path(path))


class Renderer:
    """Draws with no window. Keep one for many pictures: it reuses whatever they share."""

    def __init__(self) -> None:
        self._context = standalone_context()
        self._renderer: GLRenderer | None = GLRenderer(self._context)

    def _open(self) -> GLRenderer:
        if self._renderer is None:
            raise TonewrightError("this renderer has been closed")
        return self._renderer

    def render(
        self,
        project: Project,
        size: Pair | None = None,
        *,
        scale: int | None = None,
        time: float = 0,
        pan: Pair = (0, 0),
        view: str = "final",
    ) -> Image.Image:
        """An RGB picture. `scale` is pixels to a texel; `pan` is in pixels, right and down."""
        renderer = self._open()
        shot = Shot(size or (project.output.width, project.output.height), time, scale, pan, view)
        with self._context:
            return renderer.image(project, shot)

    def export(self, project: Project, path: Source, size: Pair | None = None, **options: Any) -> None:
        """Writes what `render` returns. A PNG also carries the project."""
        picture_format(Path(path))
        save_picture(self.render(project, size, **options), Path(path), project)

    def close(self) -> None:
        if self._renderer:
            with self._context:
                self._renderer.release()
            self._context.release()
            self._renderer = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
