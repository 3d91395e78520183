"""The archives in dist/, unpacked and run as a user would. `scripts/test-downloads` runs these tests."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
_WINE = f"source '{ROOT}/scripts/wine.sh'; "


def eventually(find, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.5)
    return found


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout.strip()


class Download:
    eventually, xdotool = staticmethod(eventually), staticmethod(xdotool)

    def __init__(self, system, place):
        self.system, self.place = system, place
        archives = list((ROOT / "dist").glob(f"*{system}*"))
        assert len(archives) == 1, f"run scripts/package {system}"
        self.archive = archives[0]
        shutil.unpack_archive(self.archive, place / "Zoë's art tools")
        self.folder = place / "Zoë's art tools/tonewright"
        self.programs = place / "bin"  # all that a Linux download has on its PATH
        self.programs.mkdir()

    def _call(self, program, arguments, home):
        if self.system == "windows":
            arguments = [f"Z:{each}".replace("/", "\\") if isinstance(each, Path) else str(each) for each in arguments]
            command = ["bash", "-c", _WINE + 'in_wine "$@"', "-", self.place, self.folder / program, *arguments]
            return {"args": command, "cwd": home, "env": os.environ | {"LC_ALL": "C.UTF-8"}}
        kept = {name: value for name, value in os.environ.items() if name.startswith(("DISPLAY", "XAUTH", "MESA_"))}
        environment = kept | {"HOME": str(home), "PATH": str(self.programs), "LANG": "C.UTF-8"}
        return {"args": [self.folder / "tonewright", *map(str, arguments)], "cwd": home, "env": environment}

    def run(self, home, *arguments):
        call = self._call("tonewright.com", arguments, home)
        return subprocess.run(**call, capture_output=True, text=True, errors="replace", timeout=300)

    @contextmanager
    def started(self, home, *arguments):
        """Starts it as a double-click or a drop does, and gives the process."""
        call = self._call("tonewright.exe", arguments, home)
        if self.system == "windows":  # `start` hands on no standard streams, and works in the program's folder
            call["args"][5:5] = ["start", "/wait", "/unix"]
        with subprocess.Popen(**call) as process:
            try:
                yield process
            finally:
                self.stop_wine()
                process.kill()

    @contextmanager
    def window(self, home, title, *arguments):
        """Gives the process, and its window whose title matches."""
        with self.started(home, *arguments) as process:

            def find():
                assert process.poll() is None, "it ended"
                return xdotool("search", "--onlyvisible", "--name", title).partition("\n")[0]

            yield process, eventually(find)

    def stop_wine(self):
        if self.system == "windows":
            subprocess.run(["bash", "-c", _WINE + 'with_wine "$1" wineserver --kill', "-", self.place])


def _unpacked(system, tmp_path_factory):
    download = Download(system, tmp_path_factory.mktemp(system))
    yield download
    download.stop_wine()
    shutil.rmtree(download.place)


@pytest.fixture(scope="session")
def linux(tmp_path_factory):
    yield from _unpacked("linux", tmp_path_factory)


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    yield from _unpacked("windows", tmp_path_factory)


@pytest.fixture(params=["linux", "windows"])
def download(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def command(download, tmp_path):
    """Runs a command that must succeed, and gives what it printed."""

    def command(*arguments):
        result = download.run(tmp_path, *arguments)
        assert result.returncode == 0 and "Traceback" not in result.stderr, result.stdout + result.stderr
        return result.stdout

    return command
