"""The kit: a folder to drop into a game."""

import html
from importlib.resources import files
from string import Template

from tonewright.exchange.engines.godot import godot_files
from tonewright.exchange.engines.lookup import lookup_png
from tonewright.exchange.engines.three import three_files
from tonewright.exchange.exports.atlases import write_atlas
from tonewright.exchange.exports.gltf.export import bare_scene, scene_glb
from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.exports.maps import painted_layers
from tonewright.exchange.exports.ownership import ATLAS_FILES, is_release_1_atlas_folder
from tonewright.exchange.picture import png_bytes
from tonewright.projects.presets import SUFFIX, preset_text
from tonewright.world.colour.spaces import to_bytes

_PAGES = files("tonewright.exchange.engines") / "kit"


def export_kit(job: ExportJob) -> None:
    job.suffix(("",))
    project = job.project
    scene = bare_scene(job)
    page = Template((_PAGES / "index.html").read_text("utf-8")).substitute(title=html.escape(job.path.absolute().name))
    contents = {
        **{name: (_PAGES / name).read_bytes() for name in ("README.md", "package.json")},
        "index.html": page.encode("utf-8", "replace"),
        f"look{SUFFIX}": preset_text(project, job.path / f"look{SUFFIX}").encode(),
        "scene.glb": scene_glb(job, scene),
        "palette_lookup.png": lookup_png(project),
        **{f"godot/{name}": content for name, content in godot_files(project).items()},
        "side/clouds.png": png_bytes(to_bytes(job.world.ground.lattice[..., 3])),
        **{f"side/paint_{name}.png": content for name, content in painted_layers(project, job.world.land)},
        **{f"three/{name}": content for name, content in three_files(job).items()},
    }
    for name, content in contents.items():
        job.delivery.write(job.within(name), content)
    picture, index, notes = (job.within(f"side/{name}") for name in ATLAS_FILES)
    if is_release_1_atlas_folder(picture):
        job.delivery.obsolete_folders.add(picture)
    write_atlas(job, picture, index, notes)
