"""The species whose place in the scatter a model can take."""

from functools import partial

from qtpy.QtWidgets import QMenu, QWidget

from tonewright.editor.dialogs import menu_text
from tonewright.editor.document import Document
from tonewright.editor.widgets.sprite_box import choice_label
from tonewright.projects.settings.life import OWN_SPRITES
from tonewright.world.sprites.art import built_in_sprite
from tonewright.world.sprites.species import is_shown


def scatter(document: Document, species: str, model: str | None = None) -> None:
    document.edit({("sprites", species, "model"): model}, "Scatter a model" if model else "Scatter a sprite")


class SpeciesMenu(QMenu):
    """Those that grow in the current theme come first."""

    def __init__(self, parent: QWidget, document: Document, model: str = "") -> None:
        super().__init__("Scatter in place of", parent)
        self._document, self.model = document, model
        self.aboutToShow.connect(self._list)

    def _list(self) -> None:
        project = self._document.project
        self.clear()
        others = self.findChild(QMenu) or QMenu("Not in this theme", self)
        others.clear()
        for species, sprite in project.sprites.items():
            if built_in_sprite(species).habitat.spacing or species in OWN_SPRITES:
                is_ours = sprite.model == self.model
                menu = self if is_ours or is_shown(species, project.active_theme.plants, sprite) else others
                toggle = partial(scatter, self._document, species, None if is_ours else self.model)
                action = menu.addAction(menu_text(choice_label(project, species)), toggle)
                action.setCheckable(True)
                action.setChecked(is_ours)
        if not others.isEmpty():
            self.addMenu(others)
