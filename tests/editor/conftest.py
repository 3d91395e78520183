import pytest
from qtpy.QtCore import QEvent, Qt
from qtpy.QtGui import QDrag
from qtpy.QtWidgets import QApplication

from driving import Driver
from systems import IS_WINDOWS
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow


@pytest.fixture(scope="session")
def styled(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    apply_style(qapp)


@pytest.fixture(autouse=IS_WINDOWS)
def without_system_drags(monkeypatch):
    """Windows' own loop for a drag out of a list would wait for a real mouse."""
    monkeypatch.setattr(QDrag, "exec", lambda *_: QApplication.processEvents())


@pytest.fixture
def open_editor(styled, qtbot):
    drivers = []

    def open_editor(on_start_page=False, example="valley"):
        window = MainWindow()
        window.files.open(example)
        if on_start_page:
            window.show_start_page()
        with qtbot.waitExposed(window):
            window.show()
        drivers.append(Driver(qtbot, window))
        return drivers[-1]

    yield open_editor
    for driver in drivers:
        driver.document.history.setClean()
        assert driver.window.close()
        driver.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def editor(open_editor):
    return open_editor()
