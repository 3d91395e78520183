"""The parts that panels and commands work with."""

from qtpy.QtCore import QObject, Signal

from tonewright.editor.document import Document
from tonewright.editor.playback import Playback
from tonewright.editor.preferences import Preferences
from tonewright.editor.tools.building.invitation import draw_invitation
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.editor.viewport.base import Viewport
from tonewright.editor.viewport.comparing import Comparing
from tonewright.editor.viewport.flat import FlatViewport
from tonewright.editor.viewport.gl import GLViewport
from tonewright.editor.viewport.navigation import Navigation
from tonewright.editor.viewport.pointer import Pointer
from tonewright.editor.viewport.walking import Walking
from tonewright.editor.worlds import Worlds
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project
from tonewright.world.cache import Cache
from tonewright.world.colour.colouring import Colouring
from tonewright.world.scene.colours import colouring_of


class Studio(QObject):
    announced = Signal(str)
    closing = Signal()  # while the viewport can still draw

    def __init__(self, parent: QObject, has_gl: bool = True) -> None:
        super().__init__(parent)
        self.preferences = Preferences()
        self.document = Document(self)
        self.playback = Playback(self)
        self.worlds = Worlds(self)
        self.viewport: Viewport = GLViewport() if has_gl else FlatViewport()
        self.viewport.set_up(self.document, self.playback, self.worlds)
        self.navigation = Navigation(self.document, self.viewport, self.worlds)
        self.toolbox = Toolbox(self.document, self.viewport, self.worlds)
        self.walking = Walking(self.toolbox, self.playback)
        self.comparing = Comparing(self.document, self.viewport)
        self.pointer = Pointer(self.toolbox, self.navigation, self.comparing)
        self.viewport.overlays.append(lambda painter: draw_invitation(painter, self.toolbox))
        self.presented: set[Keys] = set()  # settings that some panel shows; the rest get a plain form
        self._cache = Cache()
        self.document.refused.connect(self.announced)
        self.document.replaced.connect(lambda: self.playback.seek(self.project.time.moment))

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def colouring(self) -> Colouring:
        return colouring_of(self.project, self._cache)

    def close(self) -> None:
        self.closing.emit()
        self.playback.set_playing(False)
        self.document.close()
        self.worlds.stop()
        self.viewport.release()
