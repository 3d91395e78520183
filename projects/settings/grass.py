"""Settings for the field of blades."""

from tonewright.projects.limits import MAX_BLADES
from tonewright.projects.settings.base import Section, setting, step_rate


class Grass(Section):
    blades: int = setting(0, "Blades", "How many cards of grass there are; a meadow has 54,000.", 0, MAX_BLADES)
    height: float = setting(0.8, "Grass height", "Height of an average blade.", 0.05, 2.5, unit="m", paintable=True)
    density: float = setting(1.0, "Grass density", "Share of the blades that grow.", 0, 1, paintable=True)
    flowers: float = setting(1.4, "Flowers", "Share of the blades that are flowers.", 0, 60, unit="%", paintable=True)
    seed_heads: float = setting(1.6, "Seed-heads", "Share of the blades gone to seed.", 0, 40, unit="%")
    patches: float = setting(
        0.0, "Colour patches", "Favours dark patches, or above 0 pale ones.", -1, 1, paintable=True
    )
    sheen: float = setting(0.6, "Sheen", "How much a gust lightens the grass that it leans.", 0, 1)
    rate: float = step_rate(7, "Grass")
    flower_rate: float = step_rate(5, "Flower")
    radius: float = setting(
        74.0, "Field radius", "Blades fill a disc round the centre.", 2, 1100, unit="m", advanced=True
    )
    width: float = setting(1.0, "Tuft width", "Width of one card.", 0.1, 2.5, unit="m", advanced=True)
    patch_size: float = setting(1.0, "Patch size", "Scales the colour patches.", 0.1, 3, unit="×", advanced=True)
    roots: float = setting(0.68, "Root light", "Brightness at a blade's foot.", 0.3, 1, advanced=True)
    foreshortening: float = setting(
        0.32, "Foreshortening", "Swells the tips of blades that lean toward the camera.", 0, 1, advanced=True
    )
    furrow: float = setting(
        1.0, "Trodden trails", "Whatever moves through the grass leaves a dark lane between two pale crests.", 0, 1
    )
    wake: float = setting(3.5, "Trails last", "How long parted grass takes to close.", 0, 10, unit="s", advanced=True)
