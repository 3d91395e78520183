"""What grows in blades, and what moves."""
