"""Takes the manual's pictures, from the real window. Run it as: xvfb-run -s '-screen 0 1920x1080x24' python -P ...

Name some of the `GROUPS` to take only those.
"""

import os
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab
from qtpy.QtCore import QEventLoop, QPoint, Qt, QTimer
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QDialog

import tonewright
from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.viewport.portraits import Portraits
from tonewright.editor.viewport.thumbnails import Thumbnails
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
    while window.studio.worlds.is_busy or any(
        each.is_busy for kind in (Portraits, Thumbnails) for each in window.findChildren(kind)
    ):
        wait(0.5)
    wait(1)
    wait(0.5)  # which begins only when a slow frame has ended
    # The time that a frame takes says more about this machine than about the editor.
    figures = window.statusBar().figures
    figures.setText(re.sub(r"·[^·]*ms a frame", "", figures.text()))
    wait(0.1)
    return ImageGrab.grab((0, 0, window.width(), window.height()))


def take_start_and_look(window: MainWindow) -> None:
    window.show_start_page()
    screenshot(window).save(IMAGES / "start.png", optimize=True)
    window.files.open("village")
    window.resize(1920, 1080)
    keep(window, "look")
    window.resize(1280, 720)
    window.files.open("valley")
    keep(window, "editor")


def take_panels(window: MainWindow) -> None:
    open_example(window, "valley")
    window.docks.bring_forward("Land")
    for seed in (1, 2, 3, 4, 5, window.studio.project.seed):
        window.studio.document.edit({"seed": seed}, "Seed")
        screenshot(window)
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
    open_example(window, "village")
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
    screenshot(window).save(IMAGES / f"{name}.png", optimize=True)


def open_example(window: MainWindow, name: str) -> None:
    window.studio.document.history.setClean()
    window.studio.comparing.set_tiled(False)
    window.studio.comparing.set_wiping(False)
    window.studio.toolbox.choose("pan")
    window.files.open(name)
    window.statusBar().clearMessage()


def ready_dialog(window: MainWindow) -> QDialog:
    """The dialog on screen, once it has read its file and drawn its preview."""
    dialog = QApplication.activeModalWidget()
    while not dialog.ok_button.isEnabled():
        wait(0.5)
    screenshot(window)
    return dialog


def take_match(window: MainWindow, folder: Path) -> None:
    open_example(window, "village")
    window.take(folder / "other game.png")
    ready_dialog(window).ok_button.click()
    keep(window, "match")


def take_variants(window: MainWindow) -> None:
    open_example(window, "village")
    window.docks.bring_forward("Light")
    window.menus.actions["variant.times"].trigger()
    keep(window, "variants")


def take_search(window: MainWindow) -> None:
    open_example(window, "valley")
    window.docks.bring_forward("Theme")
    window.activateWindow()
    screenshot(window)
    window.search.begin()
    QTest.keyClicks(window.search, "outline")
    screenshot(window).crop((500, 0, 1280, 450)).save(IMAGES / "search.png", optimize=True)
    QTest.keyClick(window.search, Qt.Key.Key_Escape)


def walk_through(window: MainWindow) -> None:
    """The steps of docs/walkthrough.md."""
    open_example(window, "valley")
    screenshot(window)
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
    window.docks.bring_forward("Theme")
    actions["tiles"].trigger()
    keep(window, "walk-tiles")
    actions["pin"].trigger()
    window.docks.bring_forward("Presets")
    window.presets.apply("golden hour")
    wait(6)
    keep(window, "walk-wipe")


def take_import(window: MainWindow, folder: Path) -> None:
    open_example(window, "valley")
    screenshot(window)
    stag = built_in_sprite("stag")
    Image.fromarray(coloured(np.hstack(list(stag.codes)), stag.ramps, window.studio.colouring)).save(
        folder / "stag.png"
    )
    window.take(folder / "stag.png")
    ready_dialog(window).options.fields["columns"].asked.emit(len(stag.codes), None)
    (dialog := ready_dialog(window)).grab().save(str(IMAGES / "import.png"))
    dialog.reject()


def take_kit(window: MainWindow) -> None:
    window.importing.offer_many([KITS / "village"])
    (dialog := ready_dialog(window)).grab().save(str(IMAGES / "import_kit.png"))
    dialog.reject()


def take_building(window: MainWindow) -> None:
    """The steps of docs/building.md."""
    studio, actions = window.studio, window.menus.actions
    open_example(window, "empty")
    window.importing.offer_many([KITS / "crypt"])
    dialog = ready_dialog(window)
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
    open_example(window, "valley")
    screenshot(window)
    window.exporting.offer()
    dialog = QApplication.activeModalWidget()
    dialog.kinds.setCurrentRow(2)
    dialog.options.fields["normals"].click()
    dialog.options.fields["directions"].asked.emit(6, None)
    wait(5)
    dialog.grab().save(str(IMAGES / "export.png"))
    dialog.reject()


def take_sheets_workspace(window: MainWindow) -> None:
    open_example(window, "village")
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


def take_gallery(renderer: tonewright.Renderer) -> None:
    village = tonewright.load("village")
    for name, project, scale in (
        ("village", village, 2),
        ("rain", tonewright.apply_preset(village, "rainy night"), 1),
        ("crypt", tonewright.load("crypt"), 1),
    ):
        renderer.render(project, size=(640 * scale, 360 * scale), scale=scale).save(
            IMAGES / f"{name}.png", optimize=True
        )


def take_examples(window: MainWindow) -> None:
    for example, panel in EXAMPLES.items():
        open_example(window, example)
        window.docks.bring_forward(panel)
        keep(window, example)


with tempfile.TemporaryDirectory() as name:
    home = Path(name)
    GROUPS = {
        "start": take_start_and_look,
        "search": take_search,
        "variants": take_variants,
        "match": partial(take_match, folder=home),
        "panels": take_panels,
        "import": partial(take_import, folder=home),
        "kit": take_kit,
        "export": take_export,
        "walkthrough": walk_through,
        "examples": take_examples,
        "build_panels": take_build_panels,
        "building": take_building,
        "sheets": take_sheets_workspace,
    }
    with tonewright.Renderer() as renderer:
        other = tonewright.apply_preset(tonewright.load("valley"), "golden hour")
        Image.fromarray(np.asarray(renderer.render(other, (512, 288), scale=1))).save(home / "other game.png")
        if not sys.argv[1:]:
            take_sheet(renderer)
            take_character(renderer)
            take_gallery(renderer)
            themes = renderer.compare(tonewright.load("valley"), size=(1280, 720), scale=1)
            themes.save(IMAGES / "themes.png", optimize=True)
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = name
    application = start_application()
    apply_style(application)
    editor = MainWindow()
    editor.files.open("valley")
    editor.move(0, 0)
    editor.show()
    for group in sys.argv[1:] or GROUPS:
        GROUPS[group](editor)
    editor.studio.document.history.setClean()
    editor.close()
