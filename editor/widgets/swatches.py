"""The materials as textured swatches. Clicking one loads the brush with it."""

from functools import partial

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QIcon, QPixmap, QShowEvent
from qtpy.QtWidgets import QGridLayout, QToolButton, QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.widgets.images import to_image
from tonewright.projects.settings.land import MATERIALS
from tonewright.world.ground.overview import swatch


class Swatches(QWidget):
    def __init__(self, studio: Studio, columns: int) -> None:
        super().__init__()
        self._studio = studio
        self._size = QSize(36 if columns < 5 else 48, 32)
        self._drawn: object = None
        self.buttons = {name: QToolButton() for name in MATERIALS}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for index, (name, button) in enumerate(self.buttons.items()):
            button.setText(name.capitalize())
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setCheckable(True)
            button.setIconSize(self._size)
            button.setFixedWidth(self._size.width() + 6)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setStyleSheet("font-size: 10px; padding: 0")
            button.clicked.connect(partial(self._choose, name))
            grid.addWidget(button, *divmod(index, columns))
        for signal in (studio.document.changed, studio.toolbox.changed):
            signal.connect(self._refresh)

    def _choose(self, material: str, _checked: bool = False) -> None:
        self._studio.toolbox.set_material(material)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        toolbox, colouring = self._studio.toolbox, self._studio.colouring
        links = self._studio.project.ground.textures
        for name, button in self.buttons.items():
            button.setChecked("material" in TOOLS[toolbox.tool].options and toolbox.brush.material == name)
            if self._drawn != (colouring, links):
                button.setIcon(
                    QIcon(
                        QPixmap.fromImage(
                            to_image(swatch(name, links, colouring, self._size.width())[: self._size.height()])
                        )
                    )
                )
        self._drawn = (colouring, links)
