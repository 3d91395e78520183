"""The Python API."""

import os
import warnings
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from PIL import Image

from tonewright.arguments import checked
from tonewright.exchange.batches import read_batch, with_batch, with_choices, with_own_looks
from tonewright.exchange.contact_sheet import contact_sheet, letterboxed
from tonewright.exchange.exports.job import ExportJob, export_shot
from tonewright.exchange.exports.kinds import exporter, run_export
from tonewright.exchange.importing import KINDS, imported
from tonewright.exchange.inspecting import inspection, likely_kinds
from tonewright.exchange.linking import Linker
from tonewright.exchange.matching import Request, distance_from, frame_colours, prepared_match, read_goal
from tonewright.exchange.opening import Source, open_project, project_file
from tonewright.exchange.packs.finding import is_model
from tonewright.exchange.packs.rescaling import with_pack_scale
from tonewright.exchange.picture import picture_format, read_rgba
from tonewright.exchange.saving import save_picture, save_preset, save_project
from tonewright.exchange.stylizing import stylized_picture
from tonewright.projects.bookmarks import at_bookmark
from tonewright.projects.comparison import with_comparison
from tonewright.projects.edits import value_at, with_values
from tonewright.projects.errors import SettingError as SettingError
from tonewright.projects.errors import TonewrightError as TonewrightError
from tonewright.projects.errors import TonewrightWarning, suggestion
from tonewright.projects.files import SUFFIX, example_names
from tonewright.projects.paint_edits import with_thing
from tonewright.projects.presets import built_in_presets, read_preset, with_preset
from tonewright.projects.settings.project import Project as Project
from tonewright.projects.variants import with_new_variant, with_variant
from tonewright.render.camera import Pair, Shot, game_shot
from tonewright.render.drawing import Drawing
from tonewright.render.flat.renderer import FlatRenderer, difference
from tonewright.render.gl.context import NoGLError, release_context, standalone_context, using_gl
from tonewright.render.measuring.reference import measure as measured
from tonewright.render.measuring.region import Box
from tonewright.render.renderer import GLRenderer
from tonewright.world.brushes.stroke import with_stroke, world_of
from tonewright.world.build import World
from tonewright.world.scene.arranging import moved, put_on_surface, repeated_along, scaled, turned, with_changed
from tonewright.world.scene.layout import Layout

_LINKER = Linker()  # shared, so that a file is read once however many renderers draw it
RENDERERS = ("auto", "gl", "flat")
_DIFFERENCE = "difference"


def examples() -> list[str]:
    return example_names()


@checked
def load(source: Source, settings: Mapping[str, object] | None = None) -> Project:
    """Reads a project file, an exported PNG or an example, and applies any changes."""
    return change(open_project(source), settings or {})


@checked
def change(project: Project, settings: Mapping[str, object]) -> Project:
    """A copy with settings changed by name, such as `{"light.hour": 17}`."""
    return with_values(project, settings)


@checked
def value(project: Project, setting: str) -> Any:
    return value_at(project, setting)


@checked
def save(project: Project, path: Source) -> None:
    if project_file(Path(path)) is None:
        raise TonewrightError(f"{path}: that is not a project's name; one ends in {SUFFIX}")
    save_project(project, Path(path), _LINKER)


@checked
def paint(project: Project, tool: str, points: Sequence[Sequence[float]], **brush: object) -> Project:
    """A copy with one stroke through `points`, each (x, z) in metres or (x, z, pressure)."""
    return with_stroke(_LINKER.linked(project), points, {"tool": tool, **brush})


@checked
def place(project: Project, kind: str, x: float, z: float, **details: object) -> Project:
    """A copy with one more thing. `details` are its other settings, such as `size` or `path`."""
    return with_thing(project, kind, x, z, **details)


@checked
def arrange(
    project: Project, things: Iterable[int], *, move: Sequence[float] = (0, 0, 0), turn: float = 0, resize: float = 1
) -> Project:
    """A copy with some things, by index, resized and turned about their centre, and then moved by (x, y, z)."""
    linked = _LINKER.linked(project)
    if not (chosen := list(dict.fromkeys(things))):
        return project
    pieces = Layout.of(linked, world_of(linked).land, (value_at(linked, ("things", str(index))) for index in chosen))
    pivot = pieces.pivot
    pieces = pieces.with_things(scaled(pieces, resize, pivot))
    pieces = pieces.with_things(turned(pieces, 1, turn, pivot))
    return with_changed(linked, chosen, moved(pieces, np.array(move)))


@checked
def repeat(project: Project, things: Iterable[int], to: Sequence[float], spacing: float | None = None) -> Project:
    """A copy with some things, by index, laid end to end as far as (x, z), or else `spacing` metres apart."""
    linked = _LINKER.linked(project)
    return repeated_along(linked, world_of(linked).land, things, to, spacing)


@checked
def settle(project: Project, things: Iterable[int], from_above: bool = False) -> Project:
    """A copy with some things, by index, let down onto what is below each. `from_above` drops them from the sky."""
    linked = _LINKER.linked(project)
    return put_on_surface(linked, world_of(linked).land, things, from_above)


@checked
def stylize(picture: Source | Image.Image, project: Project, scale: int = 1) -> Image.Image:
    """A picture through a project's look, at its own size, with `scale` pixels to a texel. Transparency is kept."""
    return stylized_picture(
        picture if isinstance(picture, Image.Image) else Path(picture), _LINKER.linked(project), scale
    )


@checked
def measure(picture: Source) -> dict[str, Any]:
    """What `tonewright measure --json` prints."""
    return measured(read_rgba(Path(picture))).report()


def _kind_of(file: Source, kind: str | None) -> str:
    if kind is not None and kind.lower() not in KINDS:
        raise TonewrightError(f"{kind!r} is not a kind of import; {suggestion(kind, KINDS)}")
    return kind.lower() if kind else likely_kinds(Path(file))[0]


@checked
def inspect(
    file: Source,
    kind: str | None = None,
    project: Project | None = None,
    *,
    clip: str | None = None,
    time: float | None = None,
) -> dict[str, Any]:
    """What an import would read. With no `kind`, it is guessed. With `clip`, a model's size is its pose's at `time`."""
    return inspection(Path(file), _kind_of(file, kind), project or Project(), clip=clip, seconds=time)


@checked
def import_file(project: Project, file: Source, kind: str | None = None, *, material: str = "grass") -> Project:
    """A copy with a file or a folder brought in. A texture is for `material`. A reference is matched."""
    if Path(file).is_dir():
        return import_files(project, [file], kind, material=material)
    if (kind := _kind_of(file, kind)) != "reference":
        return imported(project, Path(file), kind, _LINKER, material).project
    with Renderer() as renderer:
        return renderer.match(project, Path(file))


@checked
def import_files(
    project: Project,
    files: Iterable[Source],
    kind: str | None = None,
    *,
    material: str = "grass",
    pack: str | None = None,
    pack_scale: float | None = None,
    place: bool = True,
    level: bool | None = None,
    own_colours: bool = False,
    own_outline: bool = False,
    progress: Callable[[float], None] = lambda _: None,
) -> Project:
    """A copy with files and folders brought in. A file that cannot be read is a warning, unless none can be.

    The models of a folder make one pack, with one scale. `level` says whether a lone model is a whole level.
    """
    paths = [Path(file) for file in files]
    if not paths:
        raise TonewrightError("files: name at least one file or folder")
    if len(paths) == 1 and not paths[0].is_dir() and not (is_model(paths[0]) and _kind_of(paths[0], kind) == "model"):
        after = import_file(project, paths[0], kind, material=material)
    else:
        batch = read_batch(project, paths, _LINKER, kind and _kind_of(paths[0], kind), level=level, progress=progress)
        notes = [f"{problem}. It is left out." for problem in batch.problems]
        after = with_batch(
            project, with_choices(project, batch, pack, pack_scale, place), _LINKER, notes.append, material
        )
        for note in notes:
            warnings.warn(note, TonewrightWarning, stacklevel=3)
    return with_own_looks(project, after, own_colours, own_outline)


@checked
def rescale_pack(project: Project, pack: str, pack_scale: float, *, spread: bool = True) -> Project:
    """A copy with a pack's models at a new scale. With `spread`, their copies' places follow, so walls still meet."""
    return with_pack_scale(_LINKER.linked(project), pack, pack_scale, spread)


def presets() -> list[str]:
    """The names of the built-in presets."""
    return list(built_in_presets())


@checked
def apply_preset(project: Project, preset: Source) -> Project:
    """`preset` is a file, or the name of a built-in or saved one."""
    return with_preset(project, read_preset(preset))


@checked
def export_preset(project: Project, path: Source, sections: Iterable[str] | None = None) -> None:
    save_preset(project, Path(path), _LINKER, sections)


@checked
def apply_variant(project: Project, variant: str) -> Project:
    """A copy with one of its variants' changes made. One that cannot be made is a warning."""
    return with_variant(project, variant)


@checked
def add_variant(project: Project, name: str, edited: Project) -> Project:
    """A copy with a new variant, which holds how `edited` differs from the project."""
    return with_new_variant(project, edited, name)


@checked
def go_to(project: Project, bookmark: str) -> Project:
    """A copy with the camera at one of the project's bookmarks."""
    return at_bookmark(project, bookmark)


def _shot(project: Project, size: Pair | None, scale: int | None, time: float | None) -> Shot:
    return Shot(
        size or (project.output.width, project.output.height), project.time.moment if time is None else time, scale
    )


class Renderer:
    """Draws with no window. Keep one for many pictures: it reuses whatever they share.

    `kind` is `gl`, `flat`, or `auto`, which falls back to the flat renderer with a warning.
    """

    @checked
    def __init__(self, kind: str = "auto") -> None:
        if kind not in RENDERERS:
            raise TonewrightError(f"renderer: {kind!r} is not known; {suggestion(kind, RENDERERS)}")
        self._flat = FlatRenderer()
        self._gl = None
        self._is_closed = False
        try:
            with using_gl():
                self._gl = None if kind == "flat" else GLRenderer(standalone_context(), self._flat.builder)
        except NoGLError as error:
            if kind == "gl":
                raise
            warnings.warn(f"{error}. Drawing from above, with the flat renderer.", TonewrightWarning, stacklevel=3)
        if self._gl:
            # Only the context, which takes its objects with it: garbage may be collected while another is current.
            self._release_context = weakref.finalize(self, release_context, self._gl.gpu.context)
            self._release_context.atexit = False

    @property
    def kind(self) -> str:
        return "gl" if self._gl else "flat"

    @contextmanager
    def _drawing(self, project: Project) -> Iterator[Drawing]:
        if self._is_closed:
            raise TonewrightError("this renderer has been closed")
        with using_gl(), self._gl.gpu.context if self._gl else nullcontext():
            yield self._flat if project.source.picture else self._gl or self._flat

    @checked
    def render(
        self,
        project: Project,
        size: Pair | None = None,
        *,
        scale: int | None = None,
        time: float | None = None,
        pan: Pair = (0, 0),
        view: str = "final",
    ) -> Image.Image:
        """An RGB picture. `scale` is pixels to a texel; `pan` is in pixels, right and down."""
        shot = replace(_shot(project, size, scale, time), pan=pan, view="top" if view == _DIFFERENCE else view)
        shot = game_shot(project, shot)
        if view == _DIFFERENCE and not self._gl:
            raise TonewrightError("view: 'difference' needs OpenGL")
        project = _LINKER.linked(project)
        with self._drawing(project) as renderer:
            image = renderer.image(project, shot)
        if view == _DIFFERENCE:
            return Image.fromarray(difference(np.asarray(image), np.asarray(self._flat.image(project, shot))))
        return letterboxed(image, size) if size and shot.frame else image

    @checked
    def compare(
        self,
        project: Project,
        setting: str | None = None,
        values: Iterable[object] = (),
        size: Pair | None = None,
        *,
        scale: int | None = None,
        time: float | None = None,
        rows: str = "",
        row_values: Iterable[object] = (),
    ) -> Image.Image:
        """A labelled contact sheet of a setting, `variant` or `preset` at several values, and of another as `rows`.

        By default it is the project's own comparison. With a `scale`, each tile is a crop in whole pixels.
        """
        if setting is not None:
            project = with_comparison(project, setting, values, rows, row_values)
        shot = _shot(project, size, scale, time)
        with self._drawing(project) as renderer:
            return contact_sheet(
                _LINKER.linked(project), shot, lambda each, own: renderer.image(_LINKER.linked(each), own)
            )

    @checked
    def match(
        self,
        project: Project,
        reference: Source | None = None,
        size: Pair | None = None,
        *,
        crop: Box | None = None,
        masks: Sequence[Box] = (),
        reading: int | None = None,
        strength: float | None = None,
        pairs: Mapping[str, str | tuple[int, int]] | None = None,
        pixel_size: bool | None = None,
    ) -> Project:
        """A copy fitted to a picture, or to a built-in target by name.

        Boxes are a left, a top, a width and a height. `pairs` gives a surface a colour, or a pixel of the reference.
        With no reference, the project's own match is made again, and only what is given here differs.
        """
        request = Request(reference, crop, masks, reading, strength, pairs or {}, pixel_size)
        project, goal, choices = request.resolved(_LINKER.linked(project))
        with self._drawing(project) as renderer:
            shot = _shot(project, size, None, None)
            return prepared_match(project, goal, shot, renderer.image, choices)(lambda _: None)

    @checked
    def distance(self, project: Project, reference: Source, size: Pair | None = None) -> float:
        """The share of the picture's pixels that would have to change level to meet a reference."""
        project = _LINKER.linked(project)
        return distance_from(
            project, read_goal(reference), frame_colours(project, np.asarray(self.render(project, size)))
        )

    @checked
    def export(self, project: Project, path: Source, size: Pair | None = None, **options: Any) -> None:
        """Writes what `render` returns. A PNG also carries the project."""
        picture_format(Path(path))
        save_picture(self.render(project, size, **options), Path(path), project, _LINKER, options.get("time"))

    def _draw(self, project: Project, shot: Shot, world: World) -> Image.Image:
        with self._drawing(project) as renderer:
            return renderer.image(project, shot, world)

    def close(self) -> None:
        if self._gl and not self._is_closed:
            with using_gl(), self._gl.gpu.context:
                self._gl.release()
            self._release_context()
        self._is_closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@checked
def export(
    project: Project,
    kind: str,
    path: Source,
    *,
    time: float | None = None,
    renderer: Renderer | None = None,
    progress: Callable[[float], None] = lambda _: None,
    force: bool = False,
) -> list[Path]:
    """Writes every file of an export, or none, by the project's `export` and `output` settings.

    `progress` is given the share done, and cancels by raising. `force` lets a folder's export replace the user's files.
    """
    if renderer is not None and not isinstance(renderer, Renderer):
        raise TonewrightError(f"renderer: should be a Renderer, not {renderer!r}")
    project = _LINKER.linked(project)
    with ExitStack() as own:
        renderer = renderer or own.enter_context(Renderer("auto" if exporter(kind).draws else "flat"))
        shot = export_shot(project, time)
        has_gl = renderer.kind == "gl"
        is_folder = os.fspath(path).endswith(("/", os.sep))
        job = ExportJob(project, Path(path), shot, renderer._draw, has_gl, _LINKER, progress, is_folder, force)
        paths = run_export(kind, job)
    for message in job.warnings:
        warnings.warn(message, TonewrightWarning, stacklevel=3)
    return paths
