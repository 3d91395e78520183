import re
import subprocess

from tonewright.editor.emblem import emblem

# What every Windows 10 has, since its version 1809.
SYSTEM = re.compile(
    r"api-ms-win-.*|(advapi32|authz|bcrypt|bcryptprimitives|comctl32|comdlg32|crypt32|d3d9|d3d11|d3d12|dwmapi|dwrite"
    r"|dxgi|gdi32|icuuc|imm32|iphlpapi|kernel32|mpr|mscms|netapi32|ntdll|ole32|oleaut32|rpcrt4|setupapi|shell32|shlwapi"
    r"|uiautomationcore|user32|userenv|uxtheme|version|winmm|ws2_32|wtsapi32)\.dll"
)


def headers(*paths):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", *paths], text=True, errors="replace")


def test_one_program_has_a_console_and_the_other_has_none(windows):
    assert "(Windows GUI)" in headers(windows.folder / "tonewright.exe")
    assert "(Windows CUI)" in headers(windows.folder / "tonewright.com")


def test_the_program_carries_the_icon(windows, tmp_path):
    emblem(256).save(tmp_path / "icon.png")
    assert (tmp_path / "icon.png").read_bytes() in (windows.folder / "tonewright.exe").read_bytes()


def test_every_library_that_it_names_is_its_own_or_part_of_windows(windows):
    """Wine has a Visual C++ runtime of its own, which a new Windows lacks."""
    own = [path for path in windows.folder.rglob("*") if path.suffix in (".dll", ".pyd", ".exe", ".com")]
    named = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers(*own))}
    assert {name for name in named - {path.name.lower() for path in own} if not SYSTEM.fullmatch(name)} == set()


def test_its_paths_leave_room_under_the_limit_of_260_letters(windows):
    assert max(len(str(path.relative_to(windows.folder.parent))) for path in windows.folder.rglob("*")) < 130
