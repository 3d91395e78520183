"""Measures a reference picture, and fits a project to it."""
