"""Importing, measuring and exporting, with their dialogs."""
