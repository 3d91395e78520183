"""Writes the references for settings and commands, and the JSON Schema. A test checks that they are fresh."""

import json
import sys
from pathlib import Path

import typer

from tonewright.cli import app
from tonewright.projects.edits import value_at
from tonewright.projects.files import json_schema
from tonewright.projects.schema import ANY_KEY, Spec, all_settings, children
from tonewright.projects.settings.life import BUILT_IN_SPRITES, OWN_SPRITES, RAMP_NAMES
from tonewright.projects.settings.project import Project

INTRODUCTION = f"""# Settings

<!-- Written by scripts/write_reference.py. -->

These names work in project files, after `--set`, and in Python. `{ANY_KEY}` stands for an entry of a table. A theme's
defaults come from its `base`; those shown are `temperate`'s.

Ramps: {", ".join(f"`{name}`" for name in RAMP_NAMES)}. Each has the settings shown for `ground`.

Sprites: {", ".join(f"`{name}`" for name in BUILT_IN_SPRITES)}. Imported ones are `{OWN_SPRITES[0]}` to
`{OWN_SPRITES[-1]}`.
"""


def table_row(spec: Spec) -> str:
    example = {"themes": "temperate", "sprites": BUILT_IN_SPRITES[0]}.get(spec.keys[0])
    default = ""
    if example or ANY_KEY not in spec.keys:
        value = value_at(Project(), tuple(str(example) if key == ANY_KEY else key for key in spec.keys))
        default = "" if isinstance(value, dict) else f"`{json.dumps(value)}`"
    values = f"{spec.low:g} to {spec.high:.10g}" if spec.low is not None else ", ".join(spec.choices)
    meaning = spec.help + " Paintable." * spec.paintable
    return f"| `{spec.path}` | {default} | {f'{values} {spec.unit}'.strip()} | {meaning} |"


def reference() -> str:
    lines = [INTRODUCTION]
    for group in children():
        specs = [spec for spec in all_settings() if spec.keys[0] == group.keys[0]]
        specs = [spec for spec in specs if spec.keys[2:3] != ("ramps",) or spec.keys[3:4] in ((), ("ground",))]
        lines += [f"## {group.label}\n", "| Setting | Default | Values | Meaning |", "|---|---|---|---|"]
        lines += [*map(table_row, specs), ""]
    return "\n".join(lines)


def command_reference() -> str:
    lines = [
        "# Commands\n",
        "<!-- Written by scripts/write_reference.py. -->\n",
        "`tonewright [PROJECT]` is short for `edit`.\n",
    ]
    for name, command in typer.main.get_command(app).commands.items():
        arguments = [each.metavar for each in command.params if each.param_type_name == "argument"]
        lines += [f"## {' '.join([name, *arguments])}\n", f"{command.help}\n"]
        if command.params:
            lines += ["| Argument or option | Meaning |", "|---|---|"]
        for each in command.params:
            flags = [*each.opts, *each.secondary_opts] * (each.param_type_name == "option")
            value = each.metavar or ""
            usage = f"{', '.join(flags)} {value}".strip()
            lines.append(f"| `{usage}` | {each.help} |")
        lines.append("")
    return "\n".join(lines)


folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs"
(folder / "settings.md").write_text(reference(), "utf-8", newline="\n")
(folder / "commands.md").write_text(command_reference(), "utf-8", newline="\n")
(folder / "project.schema.json").write_text(
    json.dumps(json_schema(), ensure_ascii=False, indent=1) + "\n", "utf-8", newline="\n"
)
