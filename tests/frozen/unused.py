"""Runs the frozen scripts, and prints whatever is public that none of them used."""

import inspect
import runpy
import sys
import warnings
from functools import wraps
from pathlib import Path

import typer

import tonewright
from tonewright import api, cli
from tonewright.editor import platform
from tonewright.exchange.exports.kinds import EXPORTERS
from tonewright.exchange.importing import KINDS
from tonewright.projects.edits import keys_of
from tonewright.projects.presets import SECTIONS
from tonewright.projects.schema import ANY_KEY, all_settings, children
from tonewright.projects.settings.things import Thing
from tonewright.shaders.constants import VIEWS
from tonewright.world.brushes.brush import TOOL_NAMES, Brush

SCRIPTS = sorted(Path(__file__).parent.glob("format_*/script*.py"))
SETTINGS = [each for spec in all_settings() for each in children((*spec.keys, ANY_KEY)) or [spec]]
WORDS = {
    ("Renderer.__init__", "kind"): api.RENDERERS,
    ("Renderer.render", "view"): (*VIEWS, "difference"),
    ("load", "source"): tonewright.examples(),
    ("apply_preset", "preset"): tonewright.presets(),
    ("export_preset", "sections"): SECTIONS,
    ("paint", "tool"): TOOL_NAMES,
    ("inspect", "kind"): KINDS,
    ("export", "kind"): EXPORTERS,
}
KEYWORDS = {
    "paint": Brush.model_fields,
    "place": Thing.model_fields,
    "Renderer.export": list(inspect.signature(api.Renderer.render).parameters)[1:],
}
public, used = set(), set()


def note_settings(project, changes):
    for path, value in changes.items():
        keys = keys_of(project, path)
        for spec in (spec for spec in SETTINGS if len(spec.keys) == len(keys) and spec.keys[-1] == keys[-1]):
            if all(own in (ANY_KEY, key) for own, key in zip(spec.keys, keys, strict=True)):
                used.update((f"setting {spec.path}", f"setting {spec.path}={value}" * bool(spec.choices)))


def watched(name, function):
    signature = inspect.signature(function)
    named = [key for key, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD and key != "self"]
    public.update([name, *(f"{name}({key})" for key in (*named, *KEYWORDS.get(name, ())))])

    @wraps(function)
    def call(*arguments, **keywords):
        if Path(sys._getframe(1).f_code.co_filename) in SCRIPTS:
            used.update([name, *(f"{name}({key})" for key in keywords)])  # by position would not freeze its name
            given = signature.bind(*arguments, **keywords).arguments
            for key in (key for key in given if (name, key) in WORDS):
                words = given[key] if isinstance(given[key], list) else [given[key]]
                used.update(f"{name}({key}={word})" for word in words)
            if name == "change":
                note_settings(given["project"], given["settings"])
        return function(*arguments, **keywords)

    return call


def watched_main(main=cli.main):
    used.update(f"command {sys.argv[1]} {word}".strip() for word in ("", *sys.argv[2:]))
    main()


for name in tonewright.__all__:
    if inspect.isfunction(getattr(api, name)):
        setattr(tonewright, name, watched(name, getattr(api, name)))
    else:
        public.add(name)
        used.update(name for script in SCRIPTS if f"tonewright.{name}" in script.read_text("utf-8"))
for name, member in list(vars(api.Renderer).items()):
    if name == "__init__" or not name.startswith("_"):
        own = member.fget if isinstance(member, property) else member
        wrapped = watched(f"Renderer.{name}", own)
        setattr(api.Renderer, name, wrapped if own is member else property(wrapped))
for name, command in typer.main.get_command(cli.app).commands.items():
    flags = [flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")]
    public.update(f"command {name} {flag}".strip() for flag in ("", *flags))
public.update(f"{name}({key}={word})" for (name, key), words in WORDS.items() for word in words)
public.update(f"setting {spec.path}{end}" for spec in SETTINGS for end in ("", *(f"={each}" for each in spec.choices)))


def without_display():
    raise api.TonewrightError("no display")


if sys.platform != "linux":  # elsewhere there is always one, and the editor would open and stay open
    platform.require_window_system = without_display
cli.main = watched_main
warnings.simplefilter("error", api.TonewrightWarning)
for script in SCRIPTS:
    runpy.run_path(str(script))
print("\n".join(sorted(public - used)), end="")
