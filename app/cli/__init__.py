"""The command line. Commands import what they need as they run, so that help is quick and `doctor` always starts."""

import atexit
import gc
import io
import os
import signal
import sys
import warnings

import typer

from tonewright.cli.copies import import_, inspect, match, new
from tonewright.cli.exporting import export
from tonewright.cli.options import Assignments, Presets, Source, Variant, project_of
from tonewright.cli.pictures import compare, measure, render, stylize
from tonewright.exchange.writing.stopping import STOP_SIGNALS
from tonewright.projects.errors import TonewrightError, explaining_system_errors, suggestion
from tonewright.projects.inputs import one_job

app = typer.Typer(
    help="Develop the look of a stylised game. With no command, `tonewright [PROJECT]` opens the editor.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def edit(
    source: Source = "", presets: Presets = None, variant: Variant = None, assignments: Assignments = None
) -> None:
    """Open the editor: on its start page, unless you name a project or change a setting."""
    shows_start_page, source = not (source or presets or variant or assignments), source or "valley"
    gc.disable()  # loading modules makes many objects and no garbage
    try:
        project = project_of(source, presets, variant, assignments)
        from tonewright.editor.platform import require_window_system

        require_window_system()
        from tonewright.editor.launch import run_editor
    finally:
        gc.freeze()
        gc.enable()
    raise typer.Exit(run_editor(source, project, shows_start_page))


def doctor() -> None:
    """Show versions and the GL driver, and say what to install if something is missing."""
    from tonewright.doctor import findings

    healthy = True
    for finding in findings():
        print(f"{'ok' if finding.is_fine else 'NO'}  {finding.subject:<22}{finding.detail}")
        healthy &= finding.is_fine or not finding.is_needed
    raise typer.Exit(0 if healthy else 1)


COMMANDS = {
    command.__name__.rstrip("_"): command
    for command in (edit, render, compare, stylize, measure, match, import_, inspect, new, export, doctor)
}
for _name, _command in COMMANDS.items():
    app.command(_name)(_command if _command is edit else one_job()(_command))


def _with_command(arguments: list[str]) -> list[str]:
    first, second, *_ = [*arguments, "-", "-"]
    if first in (*COMMANDS, "-h", "--help"):
        return arguments
    if first.isalpha() and not second.startswith("-"):
        raise TonewrightError(f"{first!r} is not a command; {suggestion(first, COMMANDS)}")
    return ["edit", *arguments]


def _stop(number: int, _frame: object) -> None:
    """As an exception, so that drafts are cleared away. A second signal must not cut that short."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        from importlib import metadata

        print(f"tonewright {metadata.version('tonewright')}")
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our products are small, and its idle threads spin
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every installed package
    gc.set_threshold(50_000)  # by default, a tenth of start-up goes on searching new modules for garbage
    atexit.register(gc.freeze)  # and as much again on searching them as it exits
    warnings.showwarning = lambda message, *_: print(f"tonewright: warning: {message}", file=sys.stderr)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a code page may lack "×", or a letter of a file's name
    for number in STOP_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _stop)
    try:
        with explaining_system_errors():
            app(_with_command(sys.argv[1:]), prog_name="tonewright")
    except TonewrightError as error:
        print(f"tonewright: {error}", file=sys.stderr)
        sys.exit(1)
