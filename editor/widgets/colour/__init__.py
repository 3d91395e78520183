"""Controls for ramps, palettes, tones and light."""
