import numpy as np
from PIL import Image
from qtpy.QtWidgets import QApplication

from assets import hill


def settled(editor):
    dialog = QApplication.activeModalWidget()
    editor.qtbot.waitUntil(dialog.ok_button.isEnabled)
    return dialog


def test_a_guess_is_shown_on_import_and_can_be_changed_afterwards(editor, tmp_path):
    samples = np.rint(300 + 400 * hill(65)).astype(np.uint16)
    samples[9, 9] = 32767
    Image.fromarray(samples).save(tmp_path / "spike.png")
    editor.window.take(tmp_path / "spike.png")
    dialog = settled(editor)
    assert "Guessed: 1 wild sample" in dialog.facts.text() and "32767" in dialog.notes.text()
    editor.click(dialog.ok_button)
    assert editor.project.terrain.heightmap.content.top == 700

    editor.panel("Scene").assets.adjust_button.click()
    settled(editor).options.fields["wild_samples"].activated.emit(2)
    assert "Guessed" not in settled(editor).facts.text()
    editor.click(settled(editor).ok_button)
    terrain = editor.project.terrain
    assert (terrain.heights.wild_samples, terrain.heightmap.content.top) == ("keep", 32767)
