import threading
from concurrent.futures import Future

from qtpy.QtCore import QEvent, QObject
from qtpy.QtWidgets import QApplication

from tonewright.editor.background import when_done


def test_results_arrive_on_the_windows_thread_and_only_for_those_still_there(qapp):
    kept, closed, taken = QObject(), QObject(), []
    works = {name: Future() for name in ("kept", "closed", "cancelled")}
    for name, work in works.items():
        receiver = closed if name == "closed" else kept
        when_done(work, receiver, lambda done: taken.append((done.result(), threading.current_thread())))
    works.pop("cancelled").cancel()
    closed.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    worker = threading.Thread(target=lambda: [work.set_result(name) for name, work in works.items()])
    worker.start()
    worker.join()
    QApplication.processEvents()
    assert taken == [("kept", threading.main_thread())]
