import base64
import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tonewright
from tonewright.exchange.linking import Linker, needs
from tonewright.projects.files import to_text
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer

FIRST, SECOND = (Path(__file__).with_name(f"format_{number}") for number in (1, 2))


def leaves(data, keys=()):
    """Paint is taken as its samples, since PNG encoders differ."""
    if isinstance(data, dict | list) and data:
        entries = data.items() if isinstance(data, dict) else enumerate(data)
        return {path: leaf for key, value in entries for path, leaf in leaves(value, (*keys, key)).items()}
    if keys[-1] == "png":
        picture = Image.open(io.BytesIO(base64.b64decode(data)))
        return {keys: (picture.size, picture.tobytes())}
    return {keys: data}


def lost(stored, project):
    now = leaves(json.loads(to_text(project, stored)))
    then = leaves(json.loads(stored.read_text("utf-8")))
    return [keys for keys, value in then.items() if keys != ("format",) and (keys not in now or now[keys] != value)]


def named(path):
    return path.relative_to(FIRST.parent).as_posix()


def linked(project):
    project = Linker(pytest.fail).linked(project)
    assert all(need.link.content is not None for need in needs(project))
    return project


@pytest.mark.parametrize("path", sorted(FIRST.parent.glob("format_*/*.tonewright")), ids=named)
def test_a_project_opens_whole_and_draws(renderer, path):
    project = tonewright.load(path)
    assert lost(path, project) == []
    for each in (FlatRenderer(), *[renderer] * (not project.source.picture)):
        assert np.asarray(each.image(linked(project), Shot((96, 64)))).std() > 10


@pytest.mark.parametrize("folder", [FIRST, SECOND], ids=named)
def test_the_preset_applies_whole(valley, folder):
    path = folder / "everything.preset.json"
    assert lost(path, tonewright.apply_preset(valley, path)) == []


@pytest.mark.parametrize(("folder", "files"), [(FIRST, 9), (SECOND, 7)], ids=["format_1", "format_2"])
def test_the_bundle_opens_with_its_files(folder, files):
    bundled = linked(tonewright.load(folder / "everything.zip"))
    project = tonewright.load(folder / "everything.tonewright")
    assert (bundled.paint, bundled.things, bundled.themes) == (project.paint, project.things, project.themes)
    contents = [[need.link.path.read_bytes() for need in needs(each)] for each in (bundled, project)]
    assert contents[0] == contents[1] and len(contents[0]) == files


def test_the_picture_gives_back_its_project():
    project = tonewright.load(FIRST / "exported.png")
    assert (project.seed, project.time.moment, project.things[0].kind) == (41, 2.5, "plinth")


def test_the_scripts_run_and_use_everything_public(run):
    result = run(program=(Path(__file__).with_name("unused.py"),))
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines() == [], "add a script that uses these; see the README here"
