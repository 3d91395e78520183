"""The desktop editor."""

import os

os.environ.setdefault("QT_API", "pyside6")  # other bindings may be installed beside it
