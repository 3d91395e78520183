"""Where to go for a setting that has no field of its own in sight.

A field is a widget whose object name is its setting's, and needs no row here.
"""

from typing import NamedTuple


class Detour(NamedTuple):
    """`control` is an object name in `panel`, or with no panel in the window's bars and menus."""

    pattern: str
    panel: str
    control: str
    advice: str = ""


_ADJUST = "Choose the file under Your files, then Adjust…"
_IMPORT = "It belongs to an imported file. Import one, or drop it on the window."
_FROM_FILES = (
    "terrain.heightmap",
    "terrain.span",
    "terrain.fit",
    "terrain.raw.*",
    "terrain.heights.*",
    "terrain.map*",
    "sprites.NAME.indexing.*",
    "sprites.NAME.file",
)

# The first that is in sight is taken.
DETOURS = (
    *(Detour(pattern, "Scene", "adjust file", _ADJUST) for pattern in _FROM_FILES),
    *(Detour(pattern, "Scene", "import file", _IMPORT) for pattern in (*_FROM_FILES, "ground.textures")),
    Detour("terrain.*", "Land", "terrain.shape", "This project has no land. Choose Terraced or Smooth first."),
    Detour("sky.backdrop", "Light", "sky.shown", "Turn off Sky to see the backdrop."),
    Detour("look.print.*", "Print", "use print", "It belongs to the print look."),
    Detour("look.pixel.follows_ramps", "Palette", "look.pixel.tints_palette", "Turn this off first."),
    *(
        Detour(f"look.pixel.{name}", "Palette", "look.pixel.palette", "It needs a palette of your own.")
        for name in ("follows_ramps", "tints_palette")
    ),
    Detour(
        "look.pixel.*", "Palette", "generate palette", "Your own palette is in use. Generate goes back to the theme's."
    ),
    Detour("source.*", "Print", "source.picture", "Choose a picture first."),
    Detour("theme.second", "Scene", "theme.blend", "Press B, and paint this to choose the second theme."),
    Detour(
        "themes.NAME.base", "Theme", "duplicate theme", "A theme of your own is based on the one that you duplicate."
    ),
    Detour("ramps.*", "Theme", "add ramp", "Add a ramp of your own first."),
    Detour("sprites.NAME.model", "Assets", "assets", "Right-click a model, and choose Scatter in place of."),
    Detour("sprites.NAME.ink", "Sprites", "sprites", "Ink shows here in the print look."),
    Detour("sprites.*", "Sprites", "sprites", "Choose a sprite that has it."),
    Detour("models.NAME.hidden", "Outliner", "things", "Select a copy. The Inspector lists its parts."),
    Detour("models.NAME.clip_files", "Inspector", "things.model"),
    Detour("models.NAME.clip_files", "Outliner", "things", "Select a character. The Inspector lists its clips."),
    Detour("models.*", "Assets", "assets", "Right-click a model to change its file, origin or scale."),
    Detour("packs.*", "Swatches", "packs", "Choose a pack and one of its swatches."),
    Detour("packs.*", "Scene", "import file", "Swatches are the colours of imported models. Import some first."),
    Detour("things.*", "Outliner", "things", "Select a thing that has it, and the Inspector shows it."),
    Detour("paint.layers.*", "Paint", "paint.layers", "Choose a layer, and tick it to show it."),
    Detour("paint.layers.*", "Paint", "paint.visible", "Nothing is painted yet. Each brush makes its own layer."),
    Detour("match.*", "Match", "match.strength", "A match sets this, so that Strength can go back."),
    Detour("match.*", "Match", "match.picture", "Open a screenshot first, with the scene in the pixel look."),
    Detour("output.game", "", "View/Game resolution"),
    Detour("compare.pinned", "", "View", "Pin as A keeps the picture, to wipe against."),
    Detour("compare.row_values", "", "compare.rows", "Choose what to vary from row to row first."),
    Detour("compare.scale", "", "compare.true_pixels", "Choose True pixels first."),
)
