"""Links that only a variant, or the pinned state, names."""

from typing import get_args

import numpy as np
import pytest
from PIL import Image

import tonewright
from tonewright.exchange.moving import with_moved_links
from tonewright.projects.errors import TonewrightWarning
from tonewright.projects.linked_changes import is_link
from tonewright.projects.links import Link
from tonewright.projects.settings.base import Section
from tonewright.projects.settings.project import Project
from tonewright.projects.variants import with_changes, with_variant


def link_paths(kind, path=()):
    if kind is Link:
        yield ".".join(path)
    elif isinstance(kind, type) and issubclass(kind, Section):
        for name, field in kind.model_fields.items():
            yield from link_paths(field.annotation, (*path, name))
    else:
        is_list = getattr(kind, "__origin__", None) in (dict, tuple)
        for each in get_args(kind):
            yield from link_paths(each, (*path, "0") if is_list else path)


def test_every_link_setting_is_known():
    paths = list(link_paths(Project))
    assert "models.0.clip_files.0" in paths and [path for path in paths if not is_link(path)] == []


def linked_files(project):
    sky, pinned = with_variant(project, "sky"), with_changes(project, project.compare.pinned)[0]
    return [sky.source.picture.path, sky.overlays[0].picture.path, pinned.terrain.heightmap.path]


def test_they_move_with_the_project_and_go_into_its_bundle(tmp_path, valley):
    old, new, names = tmp_path / "old", tmp_path / "new", ["a.png", "b.png", "c.png"]
    old.mkdir()
    for shade, name in enumerate(names):
        Image.fromarray(np.eye(8, dtype=np.uint8) * (50 + shade)).save(old / name)
    changes = {
        "source.picture": str(old / "a.png"),
        "overlays": [{"kind": "plate", "picture": str(old / "b.png"), "text": "b.png"}],
        "terrain.map": "",
    }
    pinned = {"terrain.heightmap": str(old / "c.png")}
    project = tonewright.change(valley, {"variants": {"sky": changes}, "compare.pinned": pinned})
    tonewright.save(project, old / "a.tonewright")
    assert str(old) not in (old / "a.tonewright").read_text()
    old.rename(new)
    moved = tonewright.load(new / "a.tonewright")
    tonewright.export(moved, "bundle", tmp_path / "a.zip")
    tonewright.save(tonewright.load(tmp_path / "a.zip"), tmp_path / "b.tonewright")
    with pytest.warns(TonewrightWarning, match="terrain.map"):
        assert linked_files(moved) == [new / name for name in names]
        assert with_moved_links(project, (old, new)) == moved
        copies = linked_files(tonewright.load(tmp_path / "b.tonewright"))
    assert all(each.is_relative_to(tmp_path / "b assets") for each in copies)
    assert [each.read_bytes() for each in copies] == [(new / name).read_bytes() for name in names]
    assert moved.variants["sky"]["overlays"][0]["text"] == "b.png"
