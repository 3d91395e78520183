"""The steps of `scripts/package`.

PyInstaller freezes Python and the libraries, which takes minutes and seldom changes. Tonewright's own files are then
laid beside them as they come from its wheel.
"""
