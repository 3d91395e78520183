"""A whole Godot 4 project: the add-on, the look and the scene."""
