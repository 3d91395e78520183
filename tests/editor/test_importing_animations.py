import time

import pytest
from qtpy.QtWidgets import QApplication

from assets import written
from sprite_files import animation, hopping, hopping_aseprite


def ready(editor):
    dialog = QApplication.activeModalWidget()
    editor.qtbot.waitUntil(dialog.ok_button.isEnabled, timeout=20000)
    return dialog


def test_a_tag_is_chosen_in_the_dialog_and_a_saved_file_reloads(editor, tmp_path):
    editor.window.take(path := written(tmp_path / "imp.ase", hopping_aseprite()))
    dialog = ready(editor)
    assert dialog.kind == "sprite" and "columns" not in dialog.options.fields and not dialog.player.isVisible()
    box = dialog.options.fields["tag"]
    box.setCurrentText("hop")
    box.activated.emit(box.currentIndex())
    assert ready(editor).player.isVisible()
    editor.click(dialog.ok_button)
    assert editor.project.sprites["own_1"].file.content.sequence == (0, 1, 1, 2, 1, 1)
    written(path, hopping_aseprite([500, 100, 100, 100]))
    editor.qtbot.waitUntil(lambda: editor.project.sprites["own_1"].file.content.sequence == (0, 1, 2, 1), timeout=10000)


def test_the_preview_shows_each_frame_for_its_time(editor, tmp_path):
    editor.window.take(written(tmp_path / "imp.gif", animation(hopping(2), "GIF", [100, 300])))
    dialog = ready(editor)
    editor.qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull(), timeout=20000)
    shown, end = [], time.monotonic() + 1.2
    while time.monotonic() < end:
        editor.qtbot.wait(10)
        shown.append(dialog.player.pixmap().cacheKey())
    dialog.reject()
    assert sorted(shown.count(key) / len(shown) for key in set(shown)) == pytest.approx([0.25, 0.75], abs=0.15)
