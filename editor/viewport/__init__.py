"""The viewport, and what moves or splits its view."""
