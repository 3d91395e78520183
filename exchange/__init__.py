"""Files for and from other programs, one module a format."""
