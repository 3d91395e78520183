"""Starts a download, which has no interpreter for Tonewright to call, and may have no console."""

import io
import os
import runpy
import sys

from tonewright.exchange.formats.models.isolation import CHILD_FLAG, serve

NO_CONSOLE_FLAG = "--no-console"  # from Linux's applications menu, where nobody would see what is printed


def _restore_environment() -> None:
    """Other programs, such as the browser, must not load the download's libraries. Our own children find them anew."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own


def _show(message: str) -> None:
    from qtpy.QtWidgets import QApplication

    from tonewright.editor.dialogs import warning
    from tonewright.editor.platform import start_application
    from tonewright.editor.style import apply_style

    if not QApplication.instance():
        apply_style(start_application())
    warning(None, "Tonewright", message.strip().removeprefix("tonewright: ")).exec()


def _run_without_console() -> None:
    from tonewright import cli

    sys.stdout = sys.stderr = printed = io.StringIO()
    try:
        cli.main()
    except SystemExit as ending:
        if ending.code and printed.getvalue():
            _show(printed.getvalue())
        raise


def main() -> None:
    _restore_environment()
    match sys.argv[1:]:
        case [flag] if flag == CHILD_FLAG:
            serve()
        case ["-m", "tonewright.editor.platform" as module]:  # for `doctor`
            runpy.run_module(module, run_name="__main__")
        case [flag, *arguments] if flag == NO_CONSOLE_FLAG:
            sys.argv[1:] = arguments
            _run_without_console()
        case _ if sys.stderr is None:
            _run_without_console()
        case _:
            from tonewright import cli

            cli.main()
