"""The flat renderer: the world from above, in numpy, with no GL. Each module is the twin of some shaders."""
