"""Readers of sprites, sheets and animations."""
