"""Settings, the project file and the example projects."""
