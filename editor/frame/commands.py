"""Every command, as data. The menus, the toolbars and the shortcut sheet are made from this table."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial

from tonewright.editor.bulk_edits import group_selection, ungroup_selection
from tonewright.editor.frame.docks import Docks
from tonewright.editor.frame.workspaces import WORKSPACES
from tonewright.editor.storage.files import Files
from tonewright.editor.storage.presets import Presets
from tonewright.editor.studio import Studio
from tonewright.editor.tools.things import paste_things
from tonewright.editor.tools.toolbox import TOOLS, Toolbox
from tonewright.editor.transfer.exporting import Exporting
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.transfer.references import References
from tonewright.editor.viewport.base import Viewport
from tonewright.editor.viewport.comparing import Comparing
from tonewright.projects.files import example_names
from tonewright.shaders.constants import FLAT_VIEWS, VIEWS

VIEW_LABELS = {
    "final": "Finished picture",
    "lit": "Lit, before the look",
    "depth": "Depth",
    "normals": "Normals",
    "edges": "Outlines and rims",
    "ramps": "Ramps in use",
    "paint": "Paint overlay",
    "wind": "Wind",
    "coverage": "Ground materials",
    "top": "From above",
    "focus": "Focus",
    "mask": "Sky mask",
    "unprinted": "A print's grey and sharpness",
}


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    menu: str  # submenus follow a slash
    run: Callable[[], object]
    shortcuts: tuple[str, ...] = ()
    icon: str = ""
    _: KW_ONLY
    help: str = ""  # for its tooltip, and for the search box
    starts_group: bool = False
    is_checked: Callable[[], bool] | None = None
    is_enabled: Callable[[], bool] | None = None


def file_commands(
    files: Files,
    exporting: Exporting,
    importing: Importing,
    references: References,
    presets: Presets,
    close_window: Callable[[], object],
) -> Iterator[Command]:
    for place, name in enumerate(sorted(example_names(), key=lambda name: name != "empty")):
        keys, start = ("Ctrl+N",) if name == "valley" else (), partial(files.open, name)
        yield Command(f"new.{name}", name.capitalize(), "&File/&New", start, keys, starts_group=place == 1)
    yield Command("open", "&Open…", "&File", files.choose_and_open, ("Ctrl+O",), "folder-open-outline")
    yield Command("save", "&Save", "&File", files.save, ("Ctrl+S",), "content-save-outline", starts_group=True)
    yield Command("save_as", "Save &as…", "&File", files.save_as, ("Ctrl+Shift+S",))
    yield Command(
        "export",
        "&Export…",
        "&File",
        exporting.offer,
        ("Ctrl+E",),
        "export-variant",
        starts_group=True,
        help="A picture, a GIF or other animation, a sprite sheet, or the scene for an engine",
    )
    yield Command(
        "export_again", "Export a&gain", "&File", exporting.repeat, ("Ctrl+Shift+E",), help="Repeats the last export"
    )
    yield Command(
        "copy", "&Copy view", "&File", exporting.copy_view, ("Ctrl+Shift+C",), help="Puts a screenshot on the clipboard"
    )
    yield Command(
        "import",
        "&Import…",
        "&File",
        importing.choose,
        ("Ctrl+I",),
        starts_group=True,
        help="Models, sprites, palettes, heightmaps, tile maps and textures",
    )
    yield Command(
        "import_folder",
        "Import &folder…",
        "&File",
        importing.choose_folder,
        ("Ctrl+Shift+I",),
        help="A whole pack of models or sprites",
    )
    yield Command(
        "measure",
        "&Match a screenshot…",
        "&File",
        references.choose,
        ("Ctrl+M",),
        help="Measures a reference picture, and borrows its look",
    )
    yield Command("export_preset", "Export &preset…", "&File", presets.export)
    yield Command("apply_preset", "Apply p&reset…", "&File", presets.choose_and_apply)
    yield Command("quit", "&Quit", "&File", close_window, ("Ctrl+Q",), starts_group=True)


def edit_commands(toolbox: Toolbox, importing: Importing, roll_seed: Callable[[], object]) -> Iterator[Command]:
    history = toolbox.document.history

    def paste() -> None:
        if not paste_things(toolbox):
            importing.paste_colours()

    yield Command("undo", "&Undo", "&Edit", history.undo, ("Ctrl+Z",), "undo", is_enabled=history.canUndo)
    yield Command(
        "redo", "&Redo", "&Edit", history.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), "redo", is_enabled=history.canRedo
    )
    yield Command("paste", "&Paste things or a palette", "&Edit", paste, ("Ctrl+V",), starts_group=True)
    yield Command(
        "roll",
        "Roll a new &seed",
        "&Edit",
        roll_seed,
        ("Ctrl+R",),
        "dice-5-outline",
        starts_group=True,
        help="Makes another random land. Your paint stays",
    )


def tool_commands(toolbox: Toolbox) -> Iterator[Command]:
    def is_chosen(tool: str) -> bool:
        return toolbox.tool == tool

    for name, kind in TOOLS.items():
        keys = (kind.key, "Esc") if name == "pan" else (kind.key,)
        yield Command(
            f"tool.{name}",
            kind.label,
            "&Tools",
            partial(toolbox.choose, name),
            keys,
            kind.icon,
            help=kind.help,
            starts_group=kind.starts_group,
            is_checked=partial(is_chosen, name),
        )
    yield Command("smaller", "Smaller brush", "&Tools", lambda: toolbox.resize(-1), ("[",), starts_group=True)
    yield Command("larger", "Larger brush", "&Tools", lambda: toolbox.resize(1), ("]",))


def group_commands(toolbox: Toolbox) -> Iterator[Command]:
    for name, act, key in (("group", group_selection, "Ctrl+G"), ("ungroup", ungroup_selection, "Ctrl+Shift+G")):
        yield Command(
            name,
            name.capitalize(),
            "&Edit",
            partial(act, toolbox),
            (key,),
            starts_group=name == "group",
            is_enabled=lambda: toolbox.selected is not None,
        )


def _compare_commands(comparing: Comparing) -> Iterator[Command]:
    def toggle_tiles() -> None:
        comparing.set_tiled(not comparing.is_tiled)

    def toggle_wipe() -> None:
        comparing.set_wiping(not comparing.is_wiping)

    yield Command(
        "tiles",
        "Compare in &tiles",
        "&View",
        toggle_tiles,
        ("Ctrl+T",),
        "view-grid-outline",
        help="Themes, variants, presets or any setting, side by side",
        is_checked=lambda: comparing.is_tiled,
    )
    yield Command(
        "wipe",
        "&Wipe between A and B",
        "&View",
        toggle_wipe,
        ("\\",),
        "compare",
        help="Before and after, on either side of a divider",
        is_checked=lambda: comparing.is_wiping,
    )
    yield Command(
        "pin",
        "Pin as &A",
        "&View",
        comparing.pin,
        ("Ctrl+P",),
        help="Keeps this picture, to compare your next changes with",
    )


def _renderer_commands(viewport: Viewport) -> Iterator[Command]:
    def is_chosen(renderer: str) -> bool:
        return viewport.chosen_renderer == renderer

    titles = {
        "gl": "&OpenGL",
        "flat": "&Flat, from above",
        "split": "&Both, side by side",
        "difference": "Their &difference",
    }
    for number, (name, title) in enumerate(titles.items(), 5):
        choose = partial(viewport.choose_renderer, name)
        yield Command(
            f"renderer.{name}", title, "&View/Re&nderer", choose, (f"F{number}",), is_checked=partial(is_chosen, name)
        )


def view_commands(studio: Studio, add_bookmark: Callable[[], object]) -> Iterator[Command]:
    camera, playback, viewport = studio.navigation, studio.playback, studio.viewport

    def toggle_playing() -> None:
        playback.set_playing(not playback.is_playing)

    def shows(view: str) -> bool:
        return viewport.view == view

    yield Command("play", "&Play", "&View", toggle_playing, ("Space",), "play", is_checked=lambda: playback.is_playing)
    yield Command("rewind", "Back to the &start", "&View", lambda: playback.seek(0), ("Shift+Space",), "skip-previous")
    yield Command("turn_left", "Turn &left", "&View", lambda: camera.turn(-1), ("Q",), "rotate-left", starts_group=True)
    yield Command("turn_right", "Turn &right", "&View", lambda: camera.turn(1), ("E",), "rotate-right")
    yield Command("zoom_in", "Zoom &in", "&View", lambda: camera.zoom(1), ("+", "="))
    yield Command("zoom_out", "Zoom &out", "&View", lambda: camera.zoom(-1), ("-",))
    yield Command("home", "Reset &camera", "&View", camera.reset, ("Home",), "image-filter-center-focus")
    yield Command(
        "perspective",
        "P&erspective",
        "&View",
        camera.toggle_projection,
        ("Ctrl+Shift+P",),
        "perspective-less",
        is_checked=lambda: studio.project.camera.projection == "perspective",
    )
    yield Command(
        "bookmark", "Bookmark this view…", "&View", add_bookmark, ("Ctrl+B",), help="Keeps the camera under a name"
    )
    yield from _compare_commands(studio.comparing)
    for number, view in enumerate(VIEWS, 1):
        show = partial(viewport.set_view, view)
        keys = (f"Ctrl+{number % 10}",) if number <= 10 else ()
        if viewport.has_gl or view in FLAT_VIEWS:
            yield Command(f"view.{view}", VIEW_LABELS[view], "&View/S&how", show, keys, is_checked=partial(shows, view))
    if viewport.has_gl:
        yield from _renderer_commands(viewport)


def window_commands(
    docks: Docks, search: Callable[[], object], show_shortcuts: Callable[[], object]
) -> Iterator[Command]:
    def shows(workspace: str) -> bool:
        return docks.workspace == workspace

    for name, each in WORKSPACES.items():
        show, is_shown = partial(docks.show_workspace, name), partial(shows, name)
        yield Command(
            f"workspace.{name}", f"&{name}", "&Window", show, (each.key,), is_checked=is_shown, help=each.help
        )
    yield Command(
        "reset_layout",
        "&Reset this workspace",
        "&Window",
        docks.reset,
        starts_group=True,
        help="Puts its panels back in their first layout",
    )
    yield Command("search", "&Find a command or setting…", "&Help", search, ("Ctrl+K",))
    yield Command("shortcuts", "&Keys and mouse", "&Help", show_shortcuts, ("F1",), help="Lists every shortcut")
