"""The workspace in which sprite sheets are set up, watched and exported."""
