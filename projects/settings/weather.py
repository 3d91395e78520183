"""Settings for what falls and drifts through the air."""

from tonewright.projects.settings.base import Section, setting


class Weather(Section):
    rain: float = setting(0.0, "Rain", "It splashes, and wets the ground.", 0, 1, paintable=True)
    snowfall: float = setting(
        0.0, "Snowfall", "Flakes in the air. The theme says what has settled.", 0, 1, paintable=True
    )
    leaves: float = setting(0.0, "Falling leaves", "They drift with the wind.", 0, 1, paintable=True)
    fireflies: float = setting(0.0, "Fireflies", "They gather by water.", 0, 1, paintable=True)
    mist: float = setting(0.0, "Mist", "It lies low, and thickest on water.", 0, 1, paintable=True)
    puddles: float = setting(0.5, "Puddles", "How much level ground the rain floods.", 0, 1)
    mist_height: float = setting(2.0, "Mist height", "How far up things it reaches.", 0.3, 12, unit="m", advanced=True)
