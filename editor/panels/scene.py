"""The Scene panel: the imported files, and every setting that no other panel shows."""

from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.widgets.forms.form import Form, is_unpresented
from tonewright.editor.widgets.layout import Fold, panel_column
from tonewright.editor.widgets.lists.asset_list import AssetList
from tonewright.projects.schema import children

_OPEN = ("ground", "water", "scatter", "sky")


class ScenePanel(QWidget):
    def __init__(self, studio: Studio, importing: Importing) -> None:
        super().__init__()
        sections = [spec for spec in children() if is_unpresented(studio, spec)]
        self.assets = AssetList(studio, importing)
        panel_column(
            self,
            Fold("Your files", self.assets),
            *(Fold(spec.label, Form(studio, spec.keys), spec.path in _OPEN) for spec in sections),
        )
