"""A Godot 4 project that runs as it is."""

from collections.abc import Iterator
from importlib.resources import files
from string import Template

from tonewright.exchange.engines.godot4.add_on import add_on_files
from tonewright.exchange.engines.godot4.looks import look_resource
from tonewright.exchange.engines.godot4.resources import ADDON, written
from tonewright.exchange.engines.godot4.scene import scene_file
from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.exports.sheets.export import write_sheets_for_godot
from tonewright.projects.settings.project import Project
from tonewright.projects.variants import with_variant
from tonewright.world.animation.rig import rig_of
from tonewright.world.build import Blueprint
from tonewright.world.cache import Cache
from tonewright.world.scene.build import Scene, scene_of

_STARTERS = files("tonewright.exchange.engines.godot4") / "project"
_OF_NODES = ("things", "show_things", "models", "camera", "creatures", "birds")  # sections that a look cannot change


def _left_out(project: Project, scene: Scene, variants: dict[str, Project]) -> Iterator[str]:
    if project.overlays:
        yield "overlays are not carried into Godot; draw them there as Control nodes"
    if project.source.picture:
        yield "the source picture is not carried into Godot, which shows the scene"
    if project.output.game:
        yield "the game resolution is not carried into Godot; set the window's size and stretch mode there"
    if scene.actors and any(len(rig_of(troupe.model).rest_weights) for troupe in scene.actors.troupes):
        yield "morph targets are not carried into Godot; bones are"
    for name, variant in variants.items():
        changed = [section for section in _OF_NODES if getattr(variant, section) != getattr(project, section)]
        if changed := changed + ["land"] * (Blueprint.of(variant) != Blueprint.of(project)):
            yield f"variant {name}: its changes to {', '.join(changed)} are not carried into Godot; its look is"


def _starters(job: ExportJob) -> dict[str, bytes]:
    """Godot's editor and the user go on to change these, so they are written only once."""
    width, height = job.shot.size
    values = {"name": written(job.path.absolute().name), "width": width, "height": height}
    own = {name: (_STARTERS / name).read_text("utf-8") for name in ("project.godot", "main.tscn", "demo.gd")}
    own["project.godot"] = Template(own["project.godot"]).substitute(values)
    return {name: text.encode("utf-8", "replace") for name, text in own.items() if not (job.path / name).exists()}


def export_godot(job: ExportJob) -> None:
    job.suffix(("",))
    project, progress = job.project, job.progress
    scene = scene_of(project, job.world, Cache())
    variants = {name: job.linker.linked(with_variant(project, name, job.warnings.append)) for name in project.variants}
    job.warnings += _left_out(project, scene, variants)
    job.delivery.write(job.within("scene.tscn"), scene_file(project, scene, job.shot))
    look = look_resource({"": project, **variants}, job.world, lambda share: progress(0.1 + 0.7 * share))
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
