"""Writing files. Every writer goes through a `Delivery`, which guards the user's own."""
