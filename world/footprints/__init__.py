"""Where solid things meet the ground, and what that does to the scatter and the land."""
