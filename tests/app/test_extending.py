"""Follows docs/extending.md on a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tonewright

MANUAL = (Path(__file__).parents[2] / "docs/extending.md").read_text("utf-8")


@pytest.fixture
def follow(tmp_path):
    """Applies sections of the manual, and returns the files that it had to edit."""
    package = shutil.copytree(Path(tonewright.__file__).parent, tmp_path / "site/tonewright")

    def follow(*headings):
        sections = [section for section in MANUAL.split("\n## ") if section.startswith(headings)]
        edited = []
        for name, language, code in re.findall(r"^`(\S+)`\n```(\w+)\n(.*?)```", "".join(sections), re.M | re.S):
            if language == "diff":
                old, new = ("".join(re.findall(rf"^[{sign}](.*\n)", code, re.M)) for sign in "-+")
                before = (package / name).read_text("utf-8")
                assert before.count(old) == 1, name
                code = before.replace(old, new)
            if (package / name).exists():
                edited.append(name)
            (package / name).write_text(code, "utf-8")
        return edited

    return follow


@pytest.fixture
def run(tmp_path):
    def run(script):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
        return {path.stem: np.asarray(Image.open(path).convert("RGB")) for path in tmp_path.glob("*.png")}

    return run


def test_a_look_edits_only_the_list_of_looks(follow, run, tmp_path):
    assert follow("A look") == ["projects/looks/kinds.py"]
    pictures = run("""
import tonewright
project = tonewright.load("valley", {"look.kind": "duotone", "look.duotone.cut": 0.4})
tonewright.save(project, "saved.tonewright")
project = tonewright.load("saved.tonewright")
with tonewright.Renderer("gl") as gl, tonewright.Renderer("flat") as flat:
    gl.render(project, (160, 90)).save("gl.png")
    gl.render(tonewright.change(project, {"look.duotone.cut": 0.55}), (160, 90)).save("darker.png")
    gl.render(project, (160, 90), view="top").save("top.png")
    flat.render(project, (160, 90)).save("flat.png")
    tonewright.export(project, "kit", "kit")
""")
    for picture in pictures.values():
        assert np.unique(picture.reshape(-1, 3), axis=0).tolist() == [[0, 0, 0], [255, 255, 255]]
    assert pictures["darker"].mean() < pictures["gl"].mean()
    assert (pictures["top"] == pictures["flat"]).mean() > 0.97
    look = json.loads((tmp_path / "kit/three/look.json").read_text("utf-8"))["looks"]["duotone"]
    assert look["values"]["look_duotone_cut"] == 0.4
    assert look["shader"] in (tmp_path / "kit/three/shaders.js").read_text("utf-8")


def test_a_setting_and_a_pass(follow, run):
    follow("A setting", "A pass")
    pictures = run("""
import tonewright
with tonewright.Renderer("gl") as gl:
    for blush in (0, 1):
        changes = {"look.kind": "plain", "look.edges": {"outline": 0, "highlight": 0}, "light.blush": blush}
        gl.render(tonewright.load("stage", changes), (160, 90)).save(f"{blush}.png")
""")
    before, after = pictures["0"].astype(float), pictures["1"]
    assert np.array_equal(before[..., 1:], after[..., 1:])
    assert np.abs(0.7 * before[..., 0] + 0.3 * 255 - after[..., 0]).max() <= 1
