"""The Help menu: the manual as web pages, and what Tonewright is made of."""
