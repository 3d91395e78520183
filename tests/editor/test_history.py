import gc

import pytest

from tonewright.editor.document import Document
from tonewright.projects.settings.project import Project


@pytest.fixture
def document(qapp):
    return Document()


def drag(document, *seeds, gesture=None):
    gesture = gesture or object()
    for seed in seeds:
        document.edit({"seed": seed}, "Seed", gesture)


def test_a_drag_holds_on_to_its_ends_alone(document):
    drag(document, *range(9000, 9030))
    drag(document, *range(9100, 9130), 9029)  # and back to where it began
    gc.collect()
    assert {each.seed for each in gc.get_objects() if type(each) is Project and 9000 <= each.seed < 9200} == {9029}
    assert (document.history.count(), document.project.seed) == (1, 9029)
    document.history.undo()
    assert document.project == Project() and not document.is_modified


def test_a_gesture_starts_a_new_step_after_a_save_or_an_undo(document):
    history, gesture = document.history, object()
    drag(document, 1, 2, gesture=gesture)
    history.setClean()
    drag(document, 3, 4, gesture=gesture)
    assert history.count() == 2 and document.is_modified
    history.undo()
    assert document.project.seed == 2 and not document.is_modified
    drag(document, 5, 6, gesture=gesture)
    assert (history.count(), history.canRedo()) == (2, False)
