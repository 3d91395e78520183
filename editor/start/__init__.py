"""The page that the editor opens on when no project is named."""
