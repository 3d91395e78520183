"""The look, in forms that game engines can run."""
