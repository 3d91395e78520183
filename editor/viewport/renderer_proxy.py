"""Lets another thread draw with the viewport's renderer. The GL calls still run on the UI thread."""

from concurrent.futures import CancelledError, Future
from queue import SimpleQueue
from threading import Lock

from PIL import Image
from qtpy.QtCore import QObject, Qt, Signal

from tonewright.editor.studio import Studio
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot
from tonewright.world.build import World


class RendererProxy(QObject):
    _asked = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._viewport = studio.viewport
        self._lock = Lock()
        self._is_open = True
        self._waiting = SimpleQueue[tuple[Future[Image.Image], Project, Shot, World]]()
        self._asked.connect(self._serve, Qt.ConnectionType.QueuedConnection)

    def draw(self, project: Project, shot: Shot, world: World) -> Image.Image:
        """Blocks until the UI thread has drawn the picture, so calling it on that thread would deadlock."""
        picture = Future[Image.Image]()
        with self._lock:
            if not self._is_open:
                raise CancelledError
            self._waiting.put((picture, project, shot, world))
            self._asked.emit()
        return picture.result()

    def _serve(self) -> None:
        if self._waiting.empty():
            return
        picture, project, shot, world = self._waiting.get()
        try:
            with self._viewport.renderer() as renderer:
                picture.set_result(renderer.image(project, shot, world))
        except Exception as error:  # it is raised again in the thread that asked
            picture.set_exception(error)

    def close(self) -> None:
        """Makes waiting and later calls of `draw` raise `CancelledError`."""
        with self._lock:
            self._is_open = False
        while not self._waiting.empty():
            self._waiting.get()[0].set_exception(CancelledError())
        with self._viewport.renderer() as renderer:
            renderer.forget()
