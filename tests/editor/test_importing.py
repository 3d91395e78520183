import numpy as np
from PIL import Image
from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QGuiApplication
from qtpy.QtWidgets import QApplication

from systems import MARKUP
from tonewright.editor.transfer.batch_dialog import BatchDialog
from tonewright.editor.transfer.import_dialog import ImportDialog
from tonewright.editor.widgets.colour.palette_grid import PaletteGrid

GREENS = ["#0f380f", "#306230", "#8bac0f", "#9bbc0f"]
PYRAMID = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 {} 0\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n"


def settled(editor):
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, ImportDialog | BatchDialog)
    editor.qtbot.waitUntil(lambda: dialog.ok_button.isEnabled() or dialog.preview.text() not in ("", "Reading…"))
    return dialog


def drop(editor, path, kind=None):
    editor.window.take(path)
    dialog = settled(editor)
    if kind:
        dialog.kind_box.setCurrentText(kind)
        dialog.kind_box.activated.emit(dialog.kind_box.currentIndex())
    return settled(editor)


def colours_of(frame):
    return {"#" + bytes(colour).hex() for colour in np.unique(frame.reshape(-1, 3), axis=0)}


def test_a_palette_is_previewed_imported_reassigned_and_undone(editor, tmp_path):
    (tmp_path / "greens.hex").write_text("\n".join(GREENS))
    before, dialog = editor.project, drop(editor, tmp_path / "greens.hex")
    editor.qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull(), timeout=20000)
    assert editor.project is before
    editor.click(dialog.ok_button)
    assert colours_of(editor.frame()) == set(GREENS) and editor.document.history.count() == 1

    ramps = editor.panel("Theme")
    editor.click(ramps.pick_button)
    grid = QApplication.activePopupWidget().findChild(PaletteGrid)
    editor.click(grid, grid.cell(0).center())
    assert editor.project.active_theme.ramps.ground.locked == {2: GREENS[0]}
    assert ramps.strips["ground"].colours[2].name() == GREENS[0]
    editor.document.history.setIndex(0)
    assert editor.project == before

    QGuiApplication.clipboard().setText("#000, #ffffff")
    editor.press("Ctrl+V")
    assert editor.project.look.pixel.palette == ("#000000", "#ffffff")
    QGuiApplication.clipboard().setText("a shopping list")
    editor.press("Ctrl+V")
    assert "clipboard" in editor.warning()


def test_a_sprite_is_cut_in_the_preview_and_can_be_removed(editor, tmp_path):
    sheet = np.zeros((12, 24, 4), np.uint8)
    sheet[2:, 2:10] = sheet[4:, 14:22] = (200, 60, 60, 255)
    Image.fromarray(sheet).save(tmp_path / f"{MARKUP}imp.png")
    dialog = drop(editor, tmp_path / f"{MARKUP}imp.png")
    dialog.options.fields["columns"].asked.emit(2, None)
    editor.click(settled(editor).ok_button)
    assert len(editor.project.sprites["own_1"].file.content.drawing) == 2
    assert [thing.kind for thing in editor.project.things] == ["own_1"]
    assert editor.panel("Sprites").name == "own_1"

    assets = editor.panel("Scene").assets
    editor.click(assets.adjust_button)
    settled(editor).options.fields["columns"].asked.emit(1, None)
    editor.click(settled(editor).ok_button)
    assert len(editor.project.sprites["own_1"].file.content.drawing) == 1 and len(editor.project.things) == 1
    editor.click(assets.remove_button)
    assert "own_1" not in editor.project.sprites and not editor.project.things
    assert editor.panel("Sprites").name != "own_1"


def test_a_raw_heightmap_that_is_not_square_is_put_right_in_the_dialog(editor, tmp_path):
    (tmp_path / "hills.r16").write_bytes(np.arange(30 * 20, dtype="<u2").tobytes())
    dialog = drop(editor, tmp_path / "hills.r16")
    assert "square" in dialog.preview.text() and not dialog.ok_button.isEnabled()
    dialog.options.fields["width"].asked.emit(30, None)
    editor.qtbot.waitUntil(dialog.ok_button.isEnabled)
    assert "Height: 20" in dialog.facts.text()
    editor.click(dialog.ok_button)
    assert editor.project.terrain.heightmap.content.shape == (20, 30)


def test_a_map_is_corrected_in_its_table(editor, tmp_path):
    Image.new("RGB", (20, 20), "#58a040").save(tmp_path / "map.png")
    dialog = drop(editor, tmp_path / "map.png", "A tile map")
    dialog.options.selectAll()
    dialog.options.assign("snow")
    editor.click(settled(editor).ok_button)
    assert editor.project.terrain.map_materials == {"#58a040": "snow"}


def test_a_model_is_turned_scaled_duplicated_and_reloaded(editor, tmp_path):
    (tmp_path / "spire.obj").write_text(PYRAMID.format(2))
    editor.click(drop(editor, tmp_path / "spire.obj").ok_button)
    first = editor.frame()
    editor.press("S")
    foot = editor.handle(None)
    editor.drag(editor.viewport, foot, foot + QPoint(110, 0))
    assert editor.project.things[0].size == 2
    editor.press("A")
    ring = editor.handle(1, 8)
    editor.drag(editor.viewport, ring, foot * 2 - ring)
    assert editor.project.things[0].turn == 180 and editor.document.history.count() == 3
    middle = foot - QPoint(0, 10)
    editor.drag(editor.viewport, middle, middle + QPoint(90, 0), modifiers=Qt.KeyboardModifier.ControlModifier)
    editor.press("Ctrl+D")
    assert len({(thing.x, thing.z) for thing in editor.project.things}) == 3

    editor.document.history.setIndex(1)

    def height():
        return editor.project.models["spire"].file.content.size[1]

    (tmp_path / "spire.obj").write_text("v 0 0")
    editor.qtbot.waitUntil(lambda: "last good" in editor.window.statusBar().currentMessage())
    assert height() == 2
    (tmp_path / "spire.obj").write_text(PYRAMID.format(4))
    editor.qtbot.waitUntil(lambda: height() == 4)
    assert (editor.frame() != first).any()


def test_drawing_on_a_linked_sprite_is_flagged_and_reset_returns_to_the_file(editor, tmp_path):
    Image.new("RGBA", (8, 8), (40, 60, 220, 255)).save(tmp_path / "imp.png")
    drop(editor, tmp_path / "imp.png", "sprite")
    editor.click(settled(editor).ok_button)
    imported, sprites = editor.project.sprites["own_1"], editor.panel("Sprites")
    sprites.pixels.redrawn.emit([["01", "23"]], None)
    rows = editor.panel("Scene").assets.rows
    assert "hidden by your drawing" in rows.item(0).text() and "imp.png" in editor.window.statusBar().currentMessage()
    editor.click(editor.panel("Sprites").reset_button)
    assert editor.project.sprites["own_1"] == imported and rows.item(0).text() == "imp.png  (sprite)"
