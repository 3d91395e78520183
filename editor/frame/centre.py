"""The middle of the window: the viewport, or a page that takes its place."""

from collections.abc import Callable

from qtpy.QtCore import QEvent, Qt
from qtpy.QtWidgets import QWidget

from tonewright.editor.widgets.layout import column

_MOVES = (QEvent.Type.Move, QEvent.Type.DevicePixelRatioChange)


def _to_whole_pixel(place: int, ratio: float) -> int:
    """How far it is from `place` to the next that is a whole number of the screen's pixels. Scales go in quarters."""
    return next((step for step in range(4) if ((place + step) * ratio).is_integer()), 0)


class Centre(QWidget):
    """The viewport is only ever hidden, so its GL context still draws for the page that covers it."""

    def __init__(self, viewport: QWidget, pages: dict[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self._viewport, self._recipes = viewport, pages
        self._pages: dict[str, QWidget] = {}
        self._column = column(self, viewport)
        # A widget with a window of its own is left behind when a parent that has none moves.
        for attribute in (Qt.WidgetAttribute.WA_DontCreateNativeAncestors, Qt.WidgetAttribute.WA_NativeWindow):
            self.setAttribute(attribute, viewport.testAttribute(attribute))
        self.shown = viewport

    def event(self, event: QEvent) -> bool:
        # Qt resamples a widget that has no window of its own and starts between two pixels, so texels come out uneven.
        if event.type() in _MOVES and not self.testAttribute(Qt.WidgetAttribute.WA_NativeWindow):
            ratio = self.devicePixelRatioF()
            self.setContentsMargins(_to_whole_pixel(self.x(), ratio), _to_whole_pixel(self.y(), ratio), 0, 0)
        return super().event(event)

    def page(self, name: str) -> QWidget:
        if name in self._recipes and name not in self._pages:
            self._pages[name] = self._recipes[name]()
            self._pages[name].hide()
            self._column.addWidget(self._pages[name])
        return self._pages.get(name, self._viewport)

    def show_page(self, name: str) -> None:
        """Any name that has no page shows the viewport."""
        if (page := self.page(name)) is not self.shown:
            self.shown.hide()
            self.shown = page
            page.show()
            page.setFocus()
