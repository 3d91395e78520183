"""Exports the scene as glTF."""
