import errno
import json
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from systems import IS_WINDOWS, needs_symbolic_links, not_on_windows
from tonewright.exchange.writing.delivery import Delivery
from tonewright.projects.errors import TonewrightError


def write_atomically(path, content):
    with Delivery(dict) as delivery:
        delivery.write(path, content)


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "valley.tonewright"
    path.write_bytes(b"old")
    return path


def refusal(path):
    with pytest.raises(TonewrightError) as caught:
        write_atomically(path, b"new")
    assert str(caught.value).startswith(f"{path}: cannot write: ")
    return str(caught.value)


def failing_with(error):
    def fail(*_):
        raise error

    return fail


def test_a_new_file_is_all_that_is_left_in_its_folder(tmp_path):
    write_atomically(tmp_path / "vallée 谷.png", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("vallée 谷.png", b"new")]


@not_on_windows("Windows has no permission bits")
def test_replacing_a_file_keeps_its_permissions(saved):
    saved.chmod(0o640)
    write_atomically(saved, b"new")
    assert (saved.read_bytes(), stat.S_IMODE(saved.stat().st_mode)) == (b"new", 0o640)


@needs_symbolic_links
def test_a_link_is_written_through(saved):
    link = saved.with_name("link")
    link.symlink_to(saved)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert saved.read_bytes() == b"new"


def test_a_missing_folder_is_named_and_not_made(tmp_path):
    assert f"{tmp_path / 'absent'} does not exist" in refusal(tmp_path / "absent" / "a.png")
    assert not list(tmp_path.iterdir())


def test_a_file_is_not_used_as_a_folder(saved):
    assert f"the folder {saved}" in refusal(saved / "a.png")
    assert saved.read_bytes() == b"old"


def test_a_folder_is_not_replaced(tmp_path):
    assert "it is a folder" in refusal(tmp_path)


@pytest.mark.parametrize("name", ["x" * 300, "x" * 300 + "/a.png"], ids=["file", "folder"])
def test_an_overlong_name_is_explained(tmp_path, name):
    assert "name too long" in refusal(tmp_path / name)


def test_a_read_only_file_is_left_alone(saved, monkeypatch):
    saved.chmod(stat.S_IREAD)
    if not IS_WINDOWS:
        monkeypatch.setattr(os, "access", lambda *_: False)  # permission bits would not stop root
    assert "read-only" in refusal(saved)
    assert saved.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("owner", "call", "code"),
    [(os, "fsync", errno.ENOSPC), (Path, "replace", errno.EIO), (Path, "open", errno.EACCES)],
    ids=["disk full", "failed rename", "unwritable folder"],
)
def test_a_failing_disk_leaves_the_old_file_whole_and_no_draft(saved, monkeypatch, owner, call, code):
    with monkeypatch.context() as patch:
        patch.setattr(owner, call, failing_with(OSError(code, os.strerror(code))))
        assert os.strerror(code) in refusal(saved)
    assert saved.read_bytes() == b"old"
    assert list(saved.parent.iterdir()) == [saved]


def test_an_interrupted_write_leaves_the_old_file_whole_and_no_draft(saved, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_with(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        write_atomically(saved, b"new")
    assert saved.read_bytes() == b"old"
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.long
def test_kills_while_saving_never_damage_the_project(run):
    kills = 20 if IS_WINDOWS else 200  # with no fork, each saver takes seconds to start
    result = run(kills, program=(Path(__file__).with_name("saving_until_killed.py"),))
    assert result.returncode == 0, result.stderr
    found = json.loads(result.stdout)
    assert found["plain"] + found["painted"] == kills, found
    assert found["drafts"], "no kill came in the middle of writing"


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.is_dir() or path.read_bytes() for path in folder.rglob("*")}


def deliver_several(folder):
    with Delivery(dict) as delivery:
        delivery.make_folder(folder / "made")
        for name in ("first", "made/new", "held", "last"):
            delivery.write(folder / name, b"new")


@pytest.fixture
def held(tmp_path, monkeypatch):
    """As on Windows, where a file that another program has open cannot be replaced."""
    for name in ("first", "held", "last"):
        (tmp_path / name).write_text(f"old {name}")
    failures, replace = [], os.replace

    def replace_unless_held(source, target):
        if Path(target).name == "held" and failures:
            raise failures.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_held)
    return failures


@pytest.mark.parametrize("has_hard_links", [True, False])
@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "Access is denied"), KeyboardInterrupt()], ids=repr)
def test_several_files_roll_back_if_a_later_one_cannot_be_replaced(
    tmp_path, held, monkeypatch, failure, has_hard_links
):
    if not has_hard_links:
        monkeypatch.setattr(os, "link", failing_with(OSError(errno.EPERM, "not on this disk")))
    before = tree(tmp_path)
    held += [failure] * 99
    with pytest.raises((TonewrightError, KeyboardInterrupt)) as caught:
        deliver_several(tmp_path)
    assert tree(tmp_path) == before
    assert caught.type is KeyboardInterrupt or str(caught.value).startswith(f"{tmp_path / 'held'}: cannot write")


def test_a_file_that_is_held_for_a_moment_is_tried_again(tmp_path, held):
    held += [PermissionError(errno.EACCES, "Access is denied")] * 2
    deliver_several(tmp_path)
    assert tree(tmp_path) == {"made": True} | dict.fromkeys(("first", "made/new", "held", "last"), b"new")


@pytest.mark.skipif(not IS_WINDOWS, reason="only Windows keeps an open file from being replaced")
def test_a_file_that_is_open_elsewhere_is_named_and_the_rest_roll_back(tmp_path):
    for name in ("first", "held", "last"):
        (tmp_path / name).write_text(f"old {name}")
    before = tree(tmp_path)
    with (tmp_path / "held").open(), pytest.raises(TonewrightError, match=r"held: .* open in another program"):
        deliver_several(tmp_path)
    assert tree(tmp_path) == before


EXPORTING = {
    "command": ("-m", "tonewright", "export", "stage", "animation", "-o", "frames", "--seconds", "600"),
    "script": ("-c", "import tonewright as t; t.export(t.load('stage', {'time.loop': 600}), 'animation', 'frames')"),
}


@not_on_windows("Windows has no hang-up, and the test below stands in")
@pytest.mark.parametrize(("way", "name"), [("command", "SIGHUP"), ("script", "SIGHUP"), ("script", "SIGTERM")])
def test_a_hang_up_clears_the_drafts_away(tmp_path, qtbot, way, name):
    number = getattr(signal, name)
    with subprocess.Popen([sys.executable, *EXPORTING[way]], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        try:
            qtbot.waitUntil(lambda: any(tmp_path.glob("frames/.tonewright-*")), timeout=60000)
            process.send_signal(number)
            assert process.wait(60) in (-number, 128 + number) and process.stderr.read() == b""
        finally:
            process.kill()
    assert tree(tmp_path) == {}


BREAKING = """
import pathlib, runpy, signal, threading, time
def interrupt():
    while not any(pathlib.Path().glob("frames/.tonewright-*")):
        time.sleep(0.05)
    signal.raise_signal(signal.SIGBREAK)
threading.Thread(target=interrupt, daemon=True).start()
runpy.run_module("tonewright", run_name="__main__")
"""


@pytest.mark.skipif(not IS_WINDOWS, reason="only Windows has Ctrl+Break")
def test_ctrl_break_clears_the_drafts_away(run, tmp_path):
    result = run(*EXPORTING["command"][2:], program=("-c", BREAKING))
    assert (result.returncode, result.stderr, tree(tmp_path)) == (128 + signal.SIGBREAK, "", {})
