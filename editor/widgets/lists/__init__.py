"""Lists of what a project holds."""
