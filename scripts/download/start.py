"""The frozen program's first lines."""

from tonewright.frozen import main

main()
