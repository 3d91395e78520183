"""Fields for settings, and the forms made of them."""
