"""Takes the manual's pictures, from the real window. Run it as: xvfb-run -s '-screen 0 1920x1080x24' python ..."""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab
from qtpy.QtCore import QEventLoop, QPoint, Qt, QTimer
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

import tonewright
from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.viewport.portraits import Portraits
from tonewright.editor.window import MainWindow
from tonewright.projects.links import KITS
from tonewright.world.build import land_of
from tonewright.world.clock import Clock
from tonewright.world.life.routes import place_at
from tonewright.world.sprites.art import built_in_sprite, coloured

EXAMPLES = {"meadow": "Grass", "frontier": "Ground", "moor": "Print"}
DAY = {"theme.preset": "temperate", "light.hour": 11}
IMAGES = Path(__file__).parents[1] / "docs/images"


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def screenshot(window: MainWindow) -> Image.Image:
    wait(1)
    while window.studio.worlds.is_busy or any(each.is_busy for each in window.findChildren(Portraits)):
        wait(0.5)
    return ImageGrab.grab((0, 0, window.width(), window.height()))


def take_start_and_look(window: MainWindow) -> None:
    window.show_start_page()
    screenshot(window).save(IMAGES / "start.png", optimize=True)
    window.files.open("village")
    window.resize(1920, 1080)
    keep(window, "look")
    window.resize(1280, 720)
    window.files.open("valley")


def take_panels(window: MainWindow) -> None:
    titles, left = ("Land", "Palette", "Sprites", "Weather"), window.centre.geometry().right() + 3
    width = window.width() - left
    sheet = Image.new("RGB", (width * len(titles), 640))
    for index, title in enumerate(titles):
        if title == "Weather":
            amounts = {"rain": 0.5, "snowfall": 0.3, "leaves": 0.6, "fireflies": 0.4, "mist": 0.3}
            window.studio.document.edit({"weather": amounts}, "Weather")
        window.docks.bring_forward(title)
        sheet.paste(screenshot(window).crop((left, 54, window.width(), 694)), (index * width, 0))
    sheet.save(IMAGES / "panels.png", optimize=True)
    window.studio.document.history.undo()


def take_build_panels(window: MainWindow) -> None:
    window.studio.document.history.setClean()
    window.files.open("village")
    things = window.studio.project.things
    window.studio.toolbox.select(next(index for index, thing in enumerate(things) if thing.model == "inn"))
    left = window.centre.geometry().right() + 3
    width = window.width() - left
    sheet = Image.new("RGB", (2 * width, 640))
    for index, title in enumerate(("Assets", "Swatches")):
        window.docks.bring_forward(title)
        sheet.paste(screenshot(window).crop((left, 54, window.width(), 694)), (index * width, 0))
    sheet.save(IMAGES / "build_panels.png", optimize=True)
    window.studio.toolbox.select(None)
    window.docks.bring_forward("Light")
    keep(window, "light")


def drag(window: MainWindow, *points: tuple[int, int]) -> None:
    viewport, places = window.studio.viewport, [QPoint(*point) for point in points]
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=places[0])
    for place in places[1:]:
        QTest.mouseMove(viewport, place)
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=places[-1])
    screenshot(window)


def keep(window: MainWindow, name: str) -> None:
    for moment in (0.01, 0):  # so that the status bar shows an ordinary frame's time, not a first one's
        window.studio.playback.seek(moment)
        picture = screenshot(window)
    picture.save(IMAGES / f"{name}.png", optimize=True)


def walk_through(window: MainWindow) -> None:
    """The steps of docs/walkthrough.md."""
    toolbox, actions = window.studio.toolbox, window.menus.actions
    toolbox.choose("raise")
    toolbox.set(size=13, strength=0.5, softness=0.8)
    drag(window, (250, 215), (320, 225))
    toolbox.choose("river")
    toolbox.set(size=4)
    drag(window, (420, 150), (400, 250), (410, 330), (440, 420))
    keep(window, "walk-land")

    toolbox.choose("setting")
    toolbox.set(parameter="theme.blend", size=24)
    drag(window, (620, 560), (850, 430))
    toolbox.choose("place")
    toolbox.set_kind("stag")
    drag(window, (280, 170))
    keep(window, "walk-paint")

    actions["tool.pan"].trigger()
    actions["tiles"].trigger()
    keep(window, "walk-tiles")
    actions["pin"].trigger()
    window.docks.bring_forward("Presets")
    window.presets.apply("golden hour")
    wait(6)
    keep(window, "walk-wipe")


def take_import(window: MainWindow, folder: Path) -> None:
    stag = built_in_sprite("stag")
    Image.fromarray(coloured(np.hstack(list(stag.codes)), stag.ramps, window.studio.colouring)).save(
        folder / "stag.png"
    )
    window.take(folder / "stag.png")
    wait(1)
    dialog = QApplication.activeModalWidget()
    dialog.options.fields["columns"].asked.emit(len(stag.codes), None)
    wait(3)
    dialog.grab().save(str(IMAGES / "import.png"))
    dialog.reject()


def take_kit(window: MainWindow) -> None:
    window.importing.offer_many([KITS / "village"])
    dialog = QApplication.activeModalWidget()
    wait(8)
    dialog.grab().save(str(IMAGES / "import_kit.png"))
    dialog.reject()


def take_building(window: MainWindow) -> None:
    """The steps of docs/building.md."""
    studio, actions = window.studio, window.menus.actions
    studio.document.history.setClean()
    window.files.open("empty")
    window.importing.offer_many([KITS / "crypt"])
    dialog = QApplication.activeModalWidget()
    while not dialog.ok_button.isEnabled():
        wait(0.5)
    dialog.place.click()
    dialog.ok_button.click()
    wait(3)
    studio.document.edit({"camera.target": (3.5, 1.5, 3.5), "camera.texels_per_metre": 20}, "View")

    def click(*point: float) -> None:
        if mapping := studio.toolbox.view_mapping():
            place = mapping.on_screen(np.array([point]))[0].toPoint()
            QTest.mouseClick(studio.viewport, Qt.MouseButton.LeftButton, pos=place)

    def place(model: str, *point: float) -> None:
        studio.toolbox.set_kind(f"model:{model}")
        studio.toolbox.choose("place")
        click(*point)

    def repeat_to(*point: float) -> None:
        actions["tool.repeat"].trigger()
        click(*point)

    screenshot(window)
    actions["snaps_to_grid"].trigger()
    place("floor", 0, 0, 0)
    repeat_to(8, 0, 0)
    repeat_to(4, 0, 8)
    place("wall", 0, 0, -0.9)
    repeat_to(8, 0, -1)
    studio.toolbox.set_building(turn=90)
    place("niche", -0.9, 0, 0.4)
    repeat_to(-1, 0, 8)
    place("dais", 4, 0, 4)
    place("sarcophagus", 4, 0.6, 4)
    actions["snaps_to_grid"].trigger()
    for model, *point in (
        ("wall_torch", 2, 2.6, -0.9),
        ("wall_torch", 7, 2.6, -0.9),
        ("banner", 4.5, 2.5, -0.9),
        ("candles", 2.7, 0.6, 5.3),
        ("skull", 5.2, 0.6, 5.4),
        ("urn", 8.2, 0, 0.2),
        ("bones", 7.4, 0, 6.6),
        ("brazier", 1, 0, 7.6),
    ):
        place(model, *point)
    actions["handles.move"].trigger()
    click(4, 1.8, 4)
    keep(window, "building")


def take_export(window: MainWindow) -> None:
    window.exporting.offer()
    dialog = QApplication.activeModalWidget()
    dialog.kinds.setCurrentRow(2)
    dialog.options.fields["normals"].click()
    dialog.options.fields["directions"].asked.emit(6, None)
    wait(5)
    dialog.grab().save(str(IMAGES / "export.png"))
    dialog.reject()


def take_sheets_workspace(window: MainWindow) -> None:
    window.files.open("village")
    walk = {"subject": "villager", "clips": ["Walk"], "frame": 48, "shadow": True}
    window.studio.document.edit({**DAY, "export.sheets.villager": walk}, "Sheet")
    window.docks.show_workspace("Sheets")
    wait(5)
    screenshot(window).save(IMAGES / "sheets-editor.png", optimize=True)


def take_sheet(renderer: tonewright.Renderer) -> None:
    walk = {"subject": "villager", "clips": ["Walk"], "frames": 8, "frame": 48}
    project = tonewright.load("village", {**DAY, "export.sheets.walk": walk})
    with tempfile.TemporaryDirectory() as folder:
        rows = Image.open(tonewright.export(project, "sheets", folder, renderer=renderer)[0]).crop((0, 0, 384, 144))
    picture = Image.alpha_composite(Image.new("RGBA", rows.size, "#7d9078"), rows)
    picture.resize((1152, 432), Image.Resampling.NEAREST).save(IMAGES / "sheet.png", optimize=True)


def take_character(renderer: tonewright.Renderer) -> None:
    project, seconds = tonewright.load("village", DAY), 8.5
    x, z = place_at(next(thing for thing in project.things if thing.model == "villager"), Clock(seconds)).tolist()
    y = float(land_of(project).surface_at(np.array(x), np.array(z))) + 1
    project = tonewright.change(project, {"camera.target": (x, y, z), "camera.texels_per_metre": 20})
    renderer.render(project, size=(1152, 432), scale=3, time=seconds).save(IMAGES / "character.png", optimize=True)


with tonewright.Renderer() as renderer:
    take_sheet(renderer)
    take_character(renderer)
    renderer.compare(tonewright.load("valley"), size=(1280, 720), scale=1).save(IMAGES / "themes.png", optimize=True)

with tempfile.TemporaryDirectory() as home:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = home
    application = start_application()
    apply_style(application)
    editor = MainWindow()
    editor.files.open("valley")
    editor.move(0, 0)
    editor.show()
    take_start_and_look(editor)
    screenshot(editor)
    keep(editor, "editor")
    for seed in (1, 2, 3, 4, 5, editor.studio.project.seed):
        editor.studio.document.edit({"seed": seed}, "Seed")
        screenshot(editor)
    take_panels(editor)
    take_import(editor, Path(home))
    take_kit(editor)
    take_export(editor)
    walk_through(editor)
    editor.studio.comparing.set_wiping(False)
    for example, panel in EXAMPLES.items():
        editor.studio.document.history.setClean()
        editor.files.open(example)
        editor.docks.bring_forward(panel)
        keep(editor, example)
    take_build_panels(editor)
    take_building(editor)
    editor.studio.document.history.setClean()
    take_sheets_workspace(editor)
    editor.studio.document.history.setClean()
    editor.close()
