"""Opens the manual in the user's browser, and says what Tonewright is made of."""

import sys
from collections.abc import Iterator
from functools import partial
from importlib import metadata
from pathlib import Path

import platformdirs
from qtpy.QtCore import QUrl, qVersion
from qtpy.QtGui import QDesktopServices
from qtpy.QtWidgets import QMessageBox, QWidget

from tonewright.editor.dialogs import reporting, warning
from tonewright.editor.frame.commands import Command
from tonewright.projects.errors import TonewrightError

_DOWNLOAD = Path(sys.executable).parent if getattr(sys, "frozen", False) else None


def _manual_folder() -> Path:
    if _DOWNLOAD:
        return _DOWNLOAD / "manual"
    from tonewright.editor.help.pages import write_manual  # late, to keep the launch quick

    folder = platformdirs.user_cache_path("tonewright", appauthor=False) / "manual"
    write_manual(folder)
    return folder


def _show_page(window: QWidget, name: str) -> None:
    with reporting(window, "Cannot show the manual"):
        page = _manual_folder() / f"{name}.html"
        if not (page.exists() and QDesktopServices.openUrl(QUrl.fromLocalFile(str(page)))):
            raise TonewrightError(f"{page} could not be opened in a web browser")


def _show_about(window: QWidget) -> None:
    about = metadata.metadata("tonewright")
    text = (
        f"Tonewright {about['Version']}\n{about['Summary']}.\n\n"
        "It is free software, under the MIT licence, and what you make with it is yours. "
        f"It uses Qt {qVersion()} and PySide6 under the GNU LGPL, version 3; they are © The Qt Company Ltd and others."
    )
    if _DOWNLOAD:
        text += f"\n\nThe licence of every part is in {_DOWNLOAD / 'licences'}."
    box = warning(window, "About Tonewright", text)
    box.setIconPixmap(window.windowIcon().pixmap(64, 64))
    box.setStandardButtons(QMessageBox.StandardButton.Close)
    box.open()


def help_commands(window: QWidget) -> Iterator[Command]:
    manual, walk_through = (partial(_show_page, window, name) for name in ("index", "walkthrough"))
    yield Command("help.manual", "&Manual", "&Help", manual, starts_group=True, help="Opens it in your browser")
    yield Command("help.walkthrough", "&Walk-through", "&Help", walk_through, help="A first lesson, in your browser")
    yield Command("help.about", "&About Tonewright", "&Help", partial(_show_about, window), starts_group=True)
