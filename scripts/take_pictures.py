"""Takes the manual's pictures, from the real window. Run it as: xvfb-run -s '-screen 0 1440x810x24' python ..."""

import os
import tempfile
from pathlib import Path

from PIL import Image, ImageGrab
from qtpy.QtCore import QEventLoop, QTimer

from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow

IMAGES = Path(__file__).parents[1] / "docs/images"


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def screenshot(window: MainWindow) -> Image.Image:
    wait(1)
    while window.studio.worlds.is_busy:
        wait(0.5)
    return ImageGrab.grab((0, 0, window.width(), window.height()))


def take_panels(window: MainWindow) -> None:
    titles, left = ("Seed", "Palette", "Sprites", "Light"), window.studio.viewport.geometry().right() + 3
    width = window.width() - left
    sheet = Image.new("RGB", (width * len(titles), 530))
    for index, title in enumerate(titles):
        window.docks.bring_forward(title)
        sheet.paste(screenshot(window).crop((left, 54, window.width(), 584)), (index * width, 0))
    sheet.save(IMAGES / "panels.png", optimize=True)


with tempfile.TemporaryDirectory() as home:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = home
    application = start_application()
    apply_style(application)
    editor = MainWindow()
    editor.files.open("valley")
    editor.move(0, 0)
    editor.show()
    editor.docks.bring_forward("Theme")
    screenshot(editor).save(IMAGES / "editor.png", optimize=True)
    for seed in (1, 2, 3, 4, 5, editor.studio.project.seed):
        editor.studio.document.edit({"seed": seed}, "Seed")
        screenshot(editor)
    take_panels(editor)
    editor.studio.document.history.setClean()
    editor.close()
