"""The passes that draw a scene. `order` lists them."""
