"""What the left button does in the viewport."""
