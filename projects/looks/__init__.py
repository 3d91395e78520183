"""The looks, one a file. `kinds` lists them."""
