"""Turns a G-buffer into the picture, as the look's traits ask."""
