from pathlib import Path

from qtpy.QtCore import QObject, QUrl, Slot
from qtpy.QtGui import QDesktopServices


class PageCatcher(QObject):
    """Is handed the pages that would open in the user's browser, for as long as its parent lives."""

    def __init__(self, parent):
        super().__init__(parent)
        self.pages = []
        QDesktopServices.setUrlHandler("file", self, "catch")
        parent.destroyed.connect(lambda: QDesktopServices.unsetUrlHandler("file"))

    @Slot(QUrl)
    def catch(self, address):
        self.pages.append(Path(address.toLocalFile()))
