"""What the editor remembers between runs, apart from projects."""

import sys
import uuid
from pathlib import Path

import platformdirs
from qtpy.QtCore import QByteArray, QSettings

from tonewright.exchange.writing.delivery import Delivery, make_folder

_MOST_RECENT = 10


def state_folder() -> Path:
    return platformdirs.user_state_path("tonewright", appauthor=False)


def write_state(path: Path, content: bytes) -> None:
    """Writes one of the editor's own files. The editor chooses the path, so users' files need no protection."""
    make_folder(path.parent)
    with Delivery(spared=dict) as delivery:
        delivery.write(path, content)


def _first_folder() -> Path:
    """A double-click starts a download in its own folder, which an update replaces with all that was saved there."""
    if Path().resolve() != Path(sys.executable).parent.resolve():
        return Path()
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


class Preferences:
    def __init__(self) -> None:
        folder = platformdirs.user_config_path("tonewright", appauthor=False)
        self._store = QSettings(str(folder / "editor.ini"), QSettings.Format.IniFormat)

    @property
    def recent_files(self) -> list[Path]:
        names = (self._store.value(f"recent/{index}") for index in range(_MOST_RECENT))
        return [Path(name) for name in names if isinstance(name, str)]

    def remember_file(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files])
        for index, each in zip(range(_MOST_RECENT), paths, strict=False):
            self._store.setValue(f"recent/{index}", str(each))
        self.folder = path.absolute().parent

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        return Path(str(self._store.value("folder", _first_folder())))

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._store.setValue("folder", str(folder))

    def is_new_notice(self, notice: str) -> bool:
        """Whether `notice` differs from the last one passed here, in this run or an earlier one."""
        last = self._store.value("notice")
        self._store.setValue("notice", notice)
        self._store.sync()
        return bool(last != notice)

    def thumbnail_file(self, project: Path) -> Path:
        return state_folder() / "thumbnails" / f"{uuid.uuid5(uuid.NAMESPACE_URL, project.absolute().as_uri())}.png"

    def layout(self, part: str) -> QByteArray:
        stored = self._store.value(f"layout/{part}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def remember_layout(self, part: str, state: QByteArray) -> None:
        self._store.setValue(f"layout/{part}", state)

    def closed_panels(self, workspace: str) -> list[str]:
        return str(self._store.value(f"layout/{workspace}/closed", "")).split("|")

    def remember_closed_panels(self, workspace: str, titles: list[str]) -> None:
        self._store.setValue(f"layout/{workspace}/closed", "|".join(titles))

    def forget_layouts(self, workspace: str) -> None:
        self._store.remove(f"layout/{workspace}")

    def flush(self) -> None:
        self._store.sync()
