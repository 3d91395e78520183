"""What shaders are given for a scene, a view and a moment. Plain data, which the engine exports read too."""
