"""Forms built from the settings' declarations."""

from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.fields import WIDGETS, Binding
from tonewright.editor.widgets.layout import Fold, column
from tonewright.projects.schema import Keys, Spec, all_settings, children


def field(studio: Studio, path: str) -> QWidget:
    binding = Binding(studio, tuple(path.split(".")))
    return WIDGETS[binding.spec.kind](binding)


def is_unpresented(studio: Studio, spec: Spec) -> bool:
    if spec.kind == "section":
        return any(each.keys not in studio.presented for each in all_settings(spec.keys))
    return spec.kind != "table" and spec.keys not in studio.presented


class Form(QWidget):
    """Whatever of a section no other widget shows yet. Common settings come first, and the rest are folded away."""

    def __init__(self, studio: Studio, keys: Keys, groups_open: bool = True) -> None:
        super().__init__()
        specs = [spec for spec in children(keys) if is_unpresented(studio, spec)]
        settings = [spec for spec in specs if spec.kind != "section"]
        layout = column(self, *(field(studio, spec.path) for spec in settings if not spec.advanced))
        if advanced := [field(studio, spec.path) for spec in settings if spec.advanced]:
            more = QWidget()
            column(more, *advanced)
            fold = Fold("More", more, is_open=False)
            fold.heading.setStyleSheet("font-weight: normal; padding: 0 0 0 4px")
            layout.addWidget(fold)
        for spec in specs:
            if spec.kind == "section":
                layout.addWidget(Fold(spec.label, Form(studio, spec.keys), groups_open))
