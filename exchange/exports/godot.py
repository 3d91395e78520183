"""A Godot 4 project that runs as it is."""

from collections.abc import Iterator
from importlib.resources import files
from string import Template

from tonewright.exchange.engines.godot4.add_on import add_on_files
from tonewright.exchange.engines.godot4.hero import hero_file
from tonewright.exchange.engines.godot4.looks import look_resource
from tonewright.exchange.engines.godot4.resources import ADDON, written
from tonewright.exchange.engines.godot4.scene import scene_file
from tonewright.exchange.engines.values import held_variants, overlay_warnings
from tonewright.exchange.exports.job import ExportJob, file_names
from tonewright.exchange.exports.sheets.export import write_sheets_for_godot
from tonewright.projects.settings.project import Project
from tonewright.world.build import Blueprint
from tonewright.world.cache import Cache
from tonewright.world.scene.build import scene_of

_STARTERS = files("tonewright.exchange.engines.godot4") / "project"
# Sections that decide the scene's nodes. A variant that changes one, or the land, gets a scene of its own.
_OF_NODES = ("things", "show_things", "models", "packs", "ramps", "sprites", "creatures", "birds")


def _left_out(project: Project, variants: dict[str, Project]) -> Iterator[str]:
    yield from overlay_warnings(project)
    if project.source.picture:
        yield "the source picture is not carried into Godot, which shows the scene"
    for name, variant in variants.items():
        if variant.camera != project.camera:
            yield f"variant {name}: its camera is not carried into Godot, where the game moves the camera"


def _nodes_depend_on(project: Project) -> tuple[object, ...]:
    return Blueprint.of(project), *(getattr(project, section) for section in _OF_NODES)


def _write_scenes(job: ExportJob, variants: dict[str, Project]) -> None:
    def write(file: str, project: Project, others: dict[str, str]) -> None:
        scene = scene_of(project, job.builder.build(Blueprint.of(project)), Cache())
        job.delivery.write(job.within(file), scene_file(project, scene, job.shot, others))

    names = [name for name, variant in variants.items() if _nodes_depend_on(variant) != _nodes_depend_on(job.project)]
    own = {name: f"variants/{stem}.tscn" for name, stem in zip(names, file_names(names), strict=True)}
    write("scene.tscn", job.project, {name: f"res://{file}" for name, file in own.items()})
    for name, file in own.items():
        write(file, variants[name], {})


def _starters(job: ExportJob) -> dict[str, bytes]:
    """Godot's editor and the user go on to change these, so they are written only once."""
    width, height = job.shot.size
    display: dict[str, object] = {"size/viewport_width": width, "size/viewport_height": height}
    if game := job.project.output.game:  # the look fills the frame with whole texels, and the interface stays sharp
        display = {
            **dict(zip(display, game, strict=True)),
            "size/window_width_override": width,
            "size/window_height_override": height,
            "stretch/mode": "canvas_items",
            "stretch/scale_mode": "integer",
        }
        settings = job.path / "project.godot"
        if settings.is_file() and f"viewport_width={game[0]}".encode() not in settings.read_bytes():
            job.warnings.append(
                f"project.godot is yours, and was left alone: for the game resolution, set its viewport to "
                f"{game[0]}×{game[1]}, its stretch mode to canvas_items and its scale mode to integer"
            )
    lines = "\n".join(f"window/{key}={written(value)}" for key, value in display.items())
    values = {"name": written(job.path.absolute().name), "display": lines}
    own = {name: (_STARTERS / name).read_text("utf-8") for name in ("project.godot", "main.tscn", "demo.gd")}
    own["project.godot"] = Template(own["project.godot"]).substitute(values)
    return {name: text.encode("utf-8", "replace") for name, text in own.items() if not (job.path / name).exists()}


def export_godot(job: ExportJob) -> None:
    job.suffix(("",))
    project, progress = job.project, job.progress
    variants = held_variants(job)
    job.warnings += _left_out(project, variants)
    _write_scenes(job, variants)
    job.delivery.write(job.within("hero.tscn"), hero_file())
    look = look_resource({"": project, **variants}, job, lambda share: progress(0.1 + 0.7 * share))
    contents = {f"{ADDON}/{name}": content for name, content in (add_on_files() | {"look.tres": look}).items()}
    for name, content in (contents | _starters(job)).items():
        job.delivery.write(job.within(name), content)
    if project.export.sheets and job.has_gl:
        job.progress = lambda share: progress(0.8 + 0.2 * share)
        try:
            write_sheets_for_godot(job, "sheets")
        finally:
            job.progress = progress
    elif project.export.sheets:
        job.warnings.append("sprite sheets need OpenGL, and are left out")
