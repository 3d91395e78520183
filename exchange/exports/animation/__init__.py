"""Exports animations."""
