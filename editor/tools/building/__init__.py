"""The tools that place, select and arrange things."""
