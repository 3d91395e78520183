# PyInstaller's recipe. It runs in the Python that is being frozen, beside the plan that freezing.py wrote.
import json
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

plan = json.loads(Path("plan.json").read_text())
site = Path(metadata.distribution("tonewright").locate_file(""))

# Tonewright is added afterwards. The rest are named by libraries, on paths that it never takes.
LEFT_OUT = [
    *("tonewright", "rich", "pygments", "setuptools", "pkg_resources", "tkinter", "readline", "curses", "sqlite3"),
    *("ssl", "_ssl", "PIL.ImageTk", "PIL.ImageQt", "PySide6.QtNetwork", "PySide6.QtUiTools", "pyqtgraph.examples"),
]
# A Linux download brings only the small libraries that a desktop may lack. The graphics driver is loaded into the
# program, and fails beside an older libstdc++, libGL or libxcb than its own.
BROUGHT = (
    *("libpython", "libffi.", "libbz2.", "libxcb-cursor.", "libxcb-icccm.", "libxcb-image.", "libxcb-keysyms."),
    *("libxcb-render-util.", "libxcb-util."),
)


def is_bundled(name, source):
    if any(Path(source).is_relative_to(home) for home in (site, sysconfig.get_path("stdlib"))):
        return True
    if sys.platform == "linux":
        return Path(name).name.startswith(BROUGHT)
    return Path(source).is_relative_to(sys.base_prefix)  # and nothing of Wine's


analysis = Analysis(
    ["start.py"],
    hiddenimports=plan["modules"],
    excludes=LEFT_OUT,
    datas=[(str(site / "font_source_sans_pro/files"), "font_source_sans_pro/files")],
)
binaries = [entry for entry in analysis.binaries if is_bundled(*entry[:2])]
# These would load Qt for every command. PySide6 finds its plug-ins without them.
scripts = [entry for entry in analysis.scripts if entry[0] not in ("pyi_rth_pyside6", "pyi_rth_qtpy")]
library = PYZ(analysis.pure)

if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    texts = {"FileDescription": "Tonewright", "ProductName": "Tonewright", "ProductVersion": plan["version"]}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])  # English, Unicode
    numbers = (*map(int, plan["version"].split(".")), 0)
    version = info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])],
    )
    programs = [
        EXE(library, scripts, exclude_binaries=True, name=name, console=console, icon="icon.ico", version=version)
        for name, console in (("tonewright", False), ("console", True))
    ]
else:
    programs = [EXE(library, scripts, exclude_binaries=True, name="tonewright")]
COLLECT(*programs, binaries, analysis.datas, name="tonewright")

contents = {
    "modules": dict.fromkeys([*plan["modules"], *sys.builtin_module_names], "")
    | {name: source for name, source, _ in analysis.pure},
    "files": {name: source for name, source, kind in (*binaries, *analysis.datas) if kind != "SYMLINK"},
}
Path(DISTPATH, "contents.json").write_text(json.dumps(contents))
