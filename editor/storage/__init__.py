"""The document's files: opening, saving, watching and recovering them."""
