import re
from pathlib import Path

from page_catcher import PageCatcher

DOCS = Path(__file__).parents[2] / "docs"


def test_help_opens_a_whole_manual_that_needs_no_network(open_editor, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    editor = open_editor(on_start_page=True, example="empty")
    browser, workspace = PageCatcher(editor.window), editor.window.docks.workspace
    for name in ("manual", "walkthrough", "about"):
        editor.window.menus.actions[f"help.{name}"].trigger()
    assert "LGPL" in editor.warning()
    assert [page.name for page in browser.pages] == ["index.html", "walkthrough.html"]
    assert editor.window.docks.workspace == workspace
    assert editor.window.windowIcon().pixmap(32).toImage().pixelColor(0, 0).alpha() == 0

    folder = browser.pages[0].parent
    pages = {f"{path.stem}.html" for path in DOCS.glob("*.md")} | {"index.html"}
    texts = {name: (folder / name).read_text("utf-8") for name in pages}
    assert "<td>Every command and option</td>" in texts["index.html"]
    assert all(f'href="{name}"' in texts["index.html"] for name in pages)
    for name, text in texts.items():
        for link in re.findall(r'(?:src=|href=(?!"https?:))"([^"]*)"', text):
            file, _, heading = link.partition("#")
            assert (folder / (file or name)).is_file(), f"{name}: {link}"
            assert not heading or f'id="{heading}"' in texts[file or name], f"{name}: {link}"
