"""Nothing that a job reads, or that its project links to, is ever replaced."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

import tonewright
from assets import PYRAMID, hill, png_of
from systems import IS_WINDOWS, link, needs_symbolic_links, not_on_windows
from tonewright import cli
from tonewright.exchange.exports.kinds import EXPORTERS
from tonewright.exchange.exports.ownership import MANIFEST
from tonewright.exchange.picture import png_bytes

TINY = {"terrain.cells": 16, "output": {"width": 24, "height": 16}, "export.animation.seconds": 0.1}
FLAT = "--renderer flat"
RELEASE_1 = Path(__file__).parents[1] / "frozen/format_1/exports.zip"


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """In this process, for speed, so with no OpenGL. Returns the status and the errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)

    def command(line):
        monkeypatch.setattr(sys, "argv", ["tonewright", *line.split()])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, capsys.readouterr().err

    return command


@pytest.fixture
def project(tmp_path):
    (tmp_path / "hill.png").write_bytes(png_of(hill(16) * 255))
    for name in ("a", "b"):
        (tmp_path / f"{name}.obj").write_text(f"mtllib {name}.mtl\nusemtl a\n{PYRAMID}")
        (tmp_path / f"{name}.mtl").write_text(f"newmtl a\nmap_Kd {name}.png\n")
        Image.new("RGB", (32, 32), "#c04030").save(tmp_path / f"{name}.png")
    (tmp_path / "inks.hex").write_text("102030\nf0e0d0\n")
    links = {"terrain.heightmap": tmp_path / "hill.png", "models": {"a": {"file": tmp_path / "a.obj"}}}
    project = tonewright.load("stage", TINY | links)
    tonewright.save(project, tmp_path / "p.tonewright")
    tonewright.export_preset(project, tmp_path / "look.preset.json", ["light"])
    tonewright.export(project, "bundle", tmp_path / "p.zip")
    with tonewright.Renderer("flat") as renderer:
        renderer.export(project, tmp_path / "shot.png")
    return project


LINKED = ("hill.png", "a.obj", "a.mtl", "a.png")
PRESET = "--preset look.preset.json"
# Each command that writes, with the ending that it wants of its output, and what it reads besides a project.
WRITERS = [
    (f"render {{}} {PRESET} {FLAT}", ".png", ()),
    (f"compare {{}} {PRESET} {FLAT} --size 200x100 --vary light.hour=7", ".png", ()),
    (f"stylize b.png --project {{}} {PRESET}", ".png", ("b.png",)),
    (f"match {{}} b.png {PRESET} {FLAT} --set look.kind=print", ".tonewright", ("b.png",)),
    (f"import {{}} b.obj {PRESET}", ".tonewright", ("b.obj", "b.mtl", "b.png")),
    (f"import {{}} inks.hex {PRESET}", ".tonewright", ("inks.hex",)),
    (f"new {{}} --force {PRESET}", ".tonewright", ()),
    (f"new {{}} --force {PRESET} --set terrain.heightmap=null --set models={{{{}}}}", ".tonewright", ()),
    (f"export {{}} preset {PRESET} --sections look", ".preset.json", ()),
    *(
        (f"export {{}} {kind} {PRESET} {FLAT} --force", (*exporter.suffixes, "/")[0], ())
        for kind, exporter in EXPORTERS.items()
        if kind not in ("sheet", "sheets")  # they need OpenGL, and have tests of their own
    ),
]
FIRST_IN_FOLDER = {"maps": "heights.png", "kit": "README.md", "godot": "scene.tscn"}


def test_the_table_has_every_command_that_writes():
    writers = {name for name, each in cli.COMMANDS.items() if "output" in each.__annotations__}
    assert writers == {line.split()[0] for line, _, _ in WRITERS}


@pytest.mark.parametrize(("line", "suffix", "read"), WRITERS, ids=[" ".join(each[0].split()[:3]) for each in WRITERS])
@pytest.mark.sampled(3)
def test_no_command_replaces_any_of_its_inputs(command, project, tmp_path, line, suffix, read):
    assert command(f"{line.format('p.tonewright')} -o fresh{suffix}") == (0, "")
    (tmp_path / "out").mkdir()
    before = tree(tmp_path)
    cases = [("p.tonewright", name) for name in (*LINKED, *read, "look.preset.json")]
    cases += [(name, name) for name in ("shot.png", "p.zip", "p.tonewright")[: 2 if suffix == ".tonewright" else 3]]
    if " kit " in line or " godot " in line:  # they are refused only as they write, after seconds of work
        cases = cases[::3]
    for number, (source, name) in enumerate(cases):
        alias = tmp_path / (f"out/{FIRST_IN_FOLDER[line.split()[2]]}" if suffix == "/" else f"alias{suffix}")
        (link if number % 3 else Path.hardlink_to)(alias, tmp_path / name)
        status, said = command(f"{line.format(source)} -o {'out' if suffix == '/' else f'out/../{alias.name}'}")
        alias.unlink()
        assert status == 1 and ("not replaced" in said or "project's name" in said), (name, said)
        if "animation" not in line or not name.endswith(".png"):  # which would name frames beside it
            assert [command(f"{line.format(source)} -o {way}{name}")[0] for way in ("", "absent/../")] == [1, 1], name
        assert tree(tmp_path) == before, name


def test_a_sheet_spares_a_linked_file_beside_it(run, project, tmp_path):
    link(tmp_path / "hero_normals.png", tmp_path / "a.png")
    before = tree(tmp_path)
    result = run("export", "p.tonewright", "sheet", "-o", "hero.png", "--directions", 1, "--normals")
    assert "links to this file" in result.stderr and tree(tmp_path) == before


def test_a_project_may_be_saved_over_itself(command, project, tmp_path):
    alias = "P.TONEWRIGHT" if IS_WINDOWS else "alias.tonewright"
    if not IS_WINDOWS:
        (tmp_path / alias).symlink_to("p.tonewright")
    assert command("import p.tonewright inks.hex -o p.tonewright") == (0, "")
    assert command(f"new p.tonewright -o {alias} --force --set seed=3") == (0, "")
    saved = tonewright.load(tmp_path / "p.tonewright")
    assert (saved.seed, len(saved.look.pixel.palette)) == (3, 2)


def test_no_function_replaces_a_linked_file(project, tmp_path):
    before = tree(tmp_path)
    with tonewright.Renderer("flat") as renderer:
        for write, name in (
            (tonewright.save, "a.mtl"),
            (tonewright.export_preset, "a.obj"),
            (renderer.export, "a.png"),
            (lambda project, path: tonewright.export(project, "palette", path), "hill.png"),
        ):
            with pytest.raises(tonewright.TonewrightError, match="links to this file"):
                write(tonewright.load(tmp_path / "p.tonewright"), tmp_path / name)
    assert tree(tmp_path) == before


FOLDERS = {"kit": "README.md", "maps": "ground.png", "atlas": "atlas.json", "animation": "0002.png"}


def users_version(path):
    if path.suffix == ".png":
        Image.new("RGB", (24, 16), "#305070").save(path, dpi=(72, 72))
    else:
        path.write_text('{"mine": true}')


@pytest.mark.parametrize(("kind", "name"), FOLDERS.items())
@pytest.mark.sampled(2)
def test_a_folder_export_replaces_only_its_own_files_unless_forced(command, project, tmp_path, kind, name):
    line, mine = f"export p.tonewright {kind} {FLAT} -o out", tmp_path / "out" / name
    mine.parent.mkdir()
    for _ in ("the user's from the start", "edited after an export"):
        users_version(mine)
        before = tree(tmp_path)
        status, said = command(line)
        assert status == 1 and name in said and "--force" in said and tree(tmp_path) == before
        assert command(f"{line} --force") == (0, "") and mine.read_bytes() != before[mine]
        before = tree(tmp_path)
        assert command(f"{line} --set theme.preset=winter --size 32x20") == (0, "") and tree(tmp_path) != before
    assert (tmp_path / "out" / MANIFEST).exists() == (kind != "animation")


def test_a_kit_whose_line_ends_git_changed_is_still_ours(command, project, tmp_path):
    assert command("export p.tonewright kit -o kit/") == (0, "")
    assert (tmp_path / "kit/side/atlas.png").is_file()
    for path in (tmp_path / "kit/look.preset.json", tmp_path / "kit" / MANIFEST):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert command("export p.tonewright kit -o kit/ --set seed=2") == (0, "")


@pytest.mark.parametrize(("kind", "name"), FOLDERS.items())
def test_release_1s_exports_are_replaced_and_the_users_files_among_them_are_not(command, project, tmp_path, kind, name):
    shutil.unpack_archive(RELEASE_1, tmp_path)
    line, path = f"export p.tonewright {kind} {FLAT} -o {kind}", tmp_path / kind / name
    original = path.read_bytes()
    users_version(path)
    before = tree(tmp_path)
    assert name in command(line)[1] and tree(tmp_path) == before
    path.write_bytes(original)
    if kind == "maps":  # painted over by a program that leaves no trace but the date
        os.utime(path, (4e9, 4e9))
        assert name in command(line)[1]
    for each in tree(tmp_path / kind):
        os.utime(each, (1e9, 1e9))
    assert command(line) == (0, "")
    assert kind != "kit" or (tmp_path / "kit/side/atlas.png").is_file()
    assert not list(tmp_path.rglob("*.tmp"))


def test_a_frame_from_another_program_is_not_taken_for_release_1s(command, project, tmp_path):
    (tmp_path / "out").mkdir()
    picture = Image.new("RGB", (24, 16), "#305070")
    picture.save(tmp_path / "out/0001.png")
    assert command(f"export p.tonewright animation {FLAT} -o out")[0] == 1
    (tmp_path / "out/0001.png").write_bytes(png_bytes(picture))
    assert command(f"export p.tonewright animation {FLAT} -o out")[0] == 0


@needs_symbolic_links
def test_links_hold_through_symbolic_links(project, tmp_path):
    for folder in ("deep/levels", "desk"):
        (tmp_path / folder).mkdir(parents=True)
    tonewright.save(project, real := tmp_path / "deep/levels/one.tonewright")
    (tmp_path / "desk/one.tonewright").symlink_to(real)
    (tmp_path / "levels").symlink_to(real.parent)
    stored = real.read_bytes()
    for way in (tmp_path / "desk/one.tonewright", tmp_path / "levels/one.tonewright"):
        assert tonewright.load(way) == project
        tonewright.save(tonewright.load(way), way)
        assert real.read_bytes() == stored
    shutil.copy(tmp_path / "hill.png", real.parent)
    tonewright.save(tonewright.change(project, {"terrain.heightmap": tmp_path / "levels/hill.png"}), real)
    assert '"heightmap": "hill.png"' in real.read_text()


@needs_symbolic_links
def test_a_project_that_release_1_saved_through_a_symbolic_link_keeps_its_links(project, tmp_path):
    (tmp_path / "deep/levels").mkdir(parents=True)
    (tmp_path / "levels").symlink_to("deep/levels")
    (path := tmp_path / "levels/one.tonewright").write_text('{"format": 1, "terrain": {"heightmap": "../hill.png"}}')
    assert tonewright.load(path).terrain.heightmap.path == tmp_path / "hill.png"


@not_on_windows("Wine cannot store a name that is not Unicode")
def test_a_link_whose_name_is_not_utf_8_is_saved_and_read_back(project, tmp_path):
    odd = (tmp_path / "hill.png").rename(tmp_path / os.fsdecode(b"h\xf6he.png"))
    tonewright.save(tonewright.change(project, {"terrain.heightmap": odd}), tmp_path / "odd.tonewright")
    assert tonewright.load(tmp_path / "odd.tonewright").terrain.heightmap.path == odd
