"""The exports, by kind."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tonewright.exchange.bundles import BUNDLE_SUFFIX
from tonewright.exchange.bundles.packing import export_bundle
from tonewright.exchange.exports.animation.export import export_animation
from tonewright.exchange.exports.atlases import export_atlas
from tonewright.exchange.exports.job import ExportJob, export_shot, file_names
from tonewright.exchange.exports.maps import export_maps
from tonewright.exchange.exports.palettes import PALETTE_WRITERS, export_palette
from tonewright.exchange.exports.pictures import export_pictures
from tonewright.exchange.exports.sheets.export import export_sheet, export_sheets
from tonewright.exchange.picture import PICTURE_FORMATS
from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.presets import SUFFIX as PRESET_SUFFIX
from tonewright.projects.presets import preset_text
from tonewright.projects.variants import with_variant


@dataclass(frozen=True)
class Exporter:
    label: str
    help: str
    write: Callable[[ExportJob], None]
    suffixes: tuple[str, ...] = ()  # with none, it writes a folder
    draws: bool = False


def _export_preset(job: ExportJob) -> None:
    job.delivery.write(job.path, preset_text(job.project, job.path).encode())


# These three are imported late, since loading them would slow every command.
def _export_gltf(job: ExportJob) -> None:
    from tonewright.exchange.exports.gltf.export import export_gltf

    export_gltf(job)


def _export_kit(job: ExportJob) -> None:
    from tonewright.exchange.exports.kit import export_kit

    export_kit(job)


def _export_godot(job: ExportJob) -> None:
    from tonewright.exchange.exports.godot import export_godot

    export_godot(job)


EXPORTERS = {
    "picture": Exporter(
        "Picture",
        "PNG, WebP, BMP or JPEG. A PNG also holds the project.",
        export_pictures,
        tuple(PICTURE_FORMATS),
        True,
    ),
    "animation": Exporter(
        "Animation",
        "GIF, WebP or APNG, by the file's name. A .png name gives numbered frames.",
        export_animation,
        (".gif", ".webp", ".apng", ".png"),
        True,
    ),
    "sheet": Exporter(
        "Sprite sheet", "A model and its clips from several sides, with JSON.", export_sheet, (".png",), True
    ),
    "sheets": Exporter(
        "Saved sheets", "Every sheet that is saved in the project, into a folder.", export_sheets, (), True
    ),
    "palette": Exporter(
        "Palette",
        "The look's colours, ramp by ramp, as .gpl, .hex, .pal, .ase or .png.",
        export_palette,
        tuple(PALETTE_WRITERS),
    ),
    "atlas": Exporter("Sprite atlas", "In the theme's colours and as indices, with JSON.", export_atlas, (".png",)),
    "maps": Exporter("Maps", "Heights, water, materials, paint, and the ground from above.", export_maps, (), True),
    "gltf": Exporter(
        "glTF scene", "Land, water, props, models and sprites, with the camera and the sun.", _export_gltf, (".glb",)
    ),
    "kit": Exporter(
        "Engine kit", "A folder with the scene, and the look as shaders for three.js and Godot.", _export_kit
    ),
    "godot": Exporter(
        "Godot project", "A Godot 4 project that runs as it is, with the look as an add-on.", _export_godot, draws=True
    ),
    "bundle": Exporter("Bundle", "The project and its linked files, in one zip.", export_bundle, (BUNDLE_SUFFIX,)),
    "preset": Exporter("Preset", "Every section. The Presets panel can choose some.", _export_preset, (PRESET_SUFFIX,)),
}


def exporter(kind: str) -> Exporter:
    if kind.lower() not in EXPORTERS:
        raise TonewrightError(f"{kind!r} is not a kind of export; {suggestion(kind, EXPORTERS)}")
    return EXPORTERS[kind.lower()]


def can_be_for_each_variant(kind: str) -> bool:
    return bool(exporter(kind).suffixes) and kind.lower() != "bundle"


def _variant_jobs(kind: str, job: ExportJob) -> Iterator[ExportJob]:
    """They share one delivery, so that all appear together."""
    names = list(job.project.variants)
    if not names:
        raise TonewrightError("export.each_variant: this project has no variants")
    if not can_be_for_each_variant(kind):
        raise TonewrightError(f"export.each_variant: a {kind.lower()} export is made once; choose one variant for it")
    suffix = PRESET_SUFFIX if job.path.name.lower().endswith(PRESET_SUFFIX) else job.path.suffix
    for number, (name, part) in enumerate(zip(names, file_names(names), strict=True)):
        project = job.linker.linked(with_variant(job.project, name, job.warnings.append))

        def progress(share: float, done: int = number) -> None:
            job.progress((done + share) / len(names))

        path = job.path.with_name(f"{job.path.name.removesuffix(suffix)}_{part}{suffix}")
        each = replace(job, project=project, path=path, shot=export_shot(project, job.shot.time), progress=progress)
        each.delivery = job.delivery
        yield each


def run_export(kind: str, job: ExportJob) -> list[Path]:
    """Every file appears at the end. If it fails or is cancelled, none does."""
    with job.delivery:
        for each in _variant_jobs(kind, job) if job.project.export.each_variant else (job,):
            exporter(kind).write(each)
        job.refuse_foreign_files()
        job.write_manifest()
        job.progress(1)
    return job.delivery.paths
