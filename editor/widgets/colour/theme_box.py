"""Chooses the theme."""

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.fields import Binding
from tonewright.editor.widgets.layout import ComboBox
from tonewright.projects.settings.theme import BUILT_IN_THEMES, SEEDED_THEME


def theme_label(name: str) -> str:
    return name.capitalize() if name in BUILT_IN_THEMES else name


class ThemeBox(ComboBox):
    def __init__(self, studio: Studio, role: str = "preset") -> None:
        super().__init__(12)
        self._binding = Binding(studio, ("theme", role))
        self._names: list[str] = []
        self.activated.connect(self._choose)
        self._binding.attach(self, self._refresh)
        studio.document.changed.connect(self._refresh)

    def _choose(self, index: int) -> None:
        self._binding.set(self._names[index])

    def _refresh(self) -> None:
        themes = self._binding.studio.project.themes
        if self._names != (names := [*themes, SEEDED_THEME]):
            self._names = names
            self.clear()
            self.addItems([*map(theme_label, themes), "Picked by the seed"])
        self.setCurrentIndex(names.index(self._binding.value))
