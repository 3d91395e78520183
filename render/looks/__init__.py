"""Looks turn a frame into the picture. Each owns its upscale."""
