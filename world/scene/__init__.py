"""The scene: all that there is to draw, as plain data with no camera, no clock and no GL."""
