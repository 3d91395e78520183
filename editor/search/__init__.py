"""The search box, which finds any command or setting and goes to it."""
