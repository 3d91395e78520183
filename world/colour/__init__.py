"""Colour: ramps, palettes, dither and the light of each hour."""
