import gc
import random

import pytest
from qtpy.QtGui import QUndoCommand, QUndoStack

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


@pytest.mark.parametrize("seed", range(4))
def test_it_behaves_as_qts_own_stack_does(document, seed):
    chance, ours, qts, said = random.Random(seed), document.history, QUndoStack(), []
    ours.cleanChanged.connect(said.append)
    for number in range(100, 250):
        deed = chance.choice(["edit"] * 4 + ["undo", "undo", "redo", "setClean", "resetClean", "setIndex"])
        given = [chance.randrange(-1, qts.count() + 2)] if deed == "setIndex" else []
        if deed == "edit":
            document.edit({"seed": number}, str(number))
            qts.push(QUndoCommand(str(number)))
        else:
            getattr(ours, deed)(*given)
            getattr(qts, deed)(*given)
        for name in ("count", "index", "isClean", "canUndo", "canRedo", "undoText", "redoText"):
            assert getattr(ours, name)() == getattr(qts, name)()
        assert document.project.seed == int(qts.undoText() or Project().seed)
        assert [True, *said][-1] == qts.isClean()


def test_an_edit_in_answer_to_an_edit_is_undone_first(document):
    document.changed.connect(lambda: document.project.seed == 1 and document.edit({"seed": 2}, "Answer"))
    document.edit({"seed": 1}, "Seed")
    assert [step.after.seed for step in document.history.steps] == [1, 2] and document.project.seed == 2
