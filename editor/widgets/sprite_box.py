"""Sprites as icons, and a box to choose one from."""

from qtpy.QtCore import QSize, Qt, Signal
from qtpy.QtGui import QIcon, QPainter, QPixmap

from tonewright.editor.studio import Studio
from tonewright.editor.style import still_icon
from tonewright.editor.tools.choices import LIGHTS_AND_EFFECTS, SPOT, choice_of, split_choice
from tonewright.editor.widgets.images import to_image
from tonewright.editor.widgets.layout import ComboBox
from tonewright.projects.settings.life import OWN_SPRITES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import GLADE, LAMP, PROPS
from tonewright.world.colour.colouring import Colouring
from tonewright.world.sprites.art import UNSET, Sprite, built_in_sprite, frames_of, sprites_in_use

_SIDE = 22
_PROP_ICONS = {
    "standing_stone": "grave-stone",
    "willow": "tree",
    "cottage": "home-outline",
    "plinth": "pillar",
    GLADE: "circle-outline",
    LAMP: "lightbulb-on-outline",
    SPOT: "spotlight-beam",
    "smoke": "smoke",
    "embers": "fire",
    "sparkles": "shimmer",
}


def kind_icon_name(choice: str) -> str:
    return "cube-outline" if split_choice(choice)[0] == "model" else _PROP_ICONS.get(choice, "image-outline")


def choice_label(project: Project, choice: str) -> str:
    kind, model = split_choice(choice)
    if kind in OWN_SPRITES and (file := project.sprites.get(kind, UNSET).file):
        return file.path.stem
    return model or ((PROPS | LIGHTS_AND_EFFECTS | {GLADE: "Clearing"}).get(choice) or built_in_sprite(kind).label)


def sprite_icon(sprite: Sprite, colouring: Colouring | None, size: int, ratio: float, opacity: float = 1) -> QIcon:
    side = round(size * ratio)
    image = to_image(frames_of(sprite, colouring)[0])
    fit = side / max(image.width(), image.height())
    image = image.scaled(image.size() * (min(int(fit), round(2 * ratio)) or fit))
    canvas = QPixmap(side, side)
    canvas.fill(Qt.GlobalColor.transparent)
    with QPainter(canvas) as painter:
        painter.setOpacity(opacity)
        painter.drawImage((side - image.width()) // 2, (side - image.height()) // 2, image)
    canvas.setDevicePixelRatio(ratio)
    icon = QIcon(canvas)
    icon.addPixmap(canvas, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


class SpriteBox(ComboBox):
    chosen = Signal(object)  # as `choice_of` gives, or None for every sprite

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._listed: object = None
        self.setIconSize(QSize(_SIDE, _SIDE))
        self.setMaxVisibleItems(18)
        self.activated.connect(lambda index: self.chosen.emit(self.itemData(index)))

    def show_sprite(
        self, name: str | None, offers_all: bool = False, offers_props: bool = False, offers_models: bool = True
    ) -> None:
        project, colouring = self._studio.project, self._studio.colouring
        settings = project.sprites
        models = list(project.models) if offers_models else []
        if self._listed != (listing := (settings, models, colouring, offers_all, offers_props)):
            self._listed = listing
            self.clear()
            if offers_all:
                self.addItem("Every sprite")
            for model in models:
                self.addItem(still_icon(kind_icon_name("model")), model, choice_of("model", model))
            if offers_props:
                for kind in (*LIGHTS_AND_EFFECTS, *PROPS, GLADE):
                    self.addItem(still_icon(kind_icon_name(kind)), choice_label(project, kind), kind)
            for sprite in sorted(sprites_in_use(settings), key=lambda each: each.name not in OWN_SPRITES):
                self.addItem(sprite_icon(sprite, colouring, _SIDE, self.devicePixelRatioF()), sprite.label, sprite.name)
        self.setCurrentIndex(max(self.findData(name), 0))


class KindBox(SpriteBox):
    """Offers everything that can be placed, but lists it only when opened, so that showing a kind costs little."""

    def show_kind(self, choice: str | None) -> None:
        self._listed = None
        self.clear()
        if choice:
            self.addItem(still_icon(kind_icon_name(choice)), choice_label(self._studio.project, choice), choice)
            self.setCurrentIndex(0)

    def showPopup(self) -> None:
        choice = self.currentData()
        self.show_sprite(choice, offers_props=True)
        self.setCurrentIndex(self.findData(choice))
        super().showPopup()
