"""The scene passes. Each is a function of a `Job`; `order` lists them."""
