"""The GL pipeline: camera, scene passes and looks."""
