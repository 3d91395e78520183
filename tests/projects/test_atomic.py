import errno
import json
import os
import stat
from pathlib import Path

import pytest

from tonewright.projects.atomic import write_atomically
from tonewright.projects.errors import TonewrightError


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


def test_replacing_a_file_keeps_its_permissions(saved):
    saved.chmod(0o640)
    write_atomically(saved, b"new")
    assert (saved.read_bytes(), stat.S_IMODE(saved.stat().st_mode)) == (b"new", 0o640)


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
    assert os.strerror(errno.ENAMETOOLONG) in refusal(tmp_path / name)


def test_a_read_only_file_is_left_alone(saved, monkeypatch):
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


def test_200_kills_while_saving_never_damage_the_project(run):
    result = run(200, program=(Path(__file__).with_name("saving_until_killed.py"),))
    assert result.returncode == 0, result.stderr
    found = json.loads(result.stdout)
    assert found["plain"] + found["painted"] == 200, found
    assert found["drafts"], "no kill came in the middle of writing"
