"""Turns the manual's Markdown into web pages that need no network."""

import html
import re
import shutil
from importlib import metadata
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from tonewright.editor.emblem import emblem

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_CONTENTS_ROW = re.compile(r"^\| \[[^]]+\]\(docs/(\w+)\.md\) \| (.+) \|$", re.MULTILINE)  # in the README
_SOURCE_LINK = re.compile(r'<a href="\.\./[^"]*">(.*?)</a>', re.DOTALL)


def _body(markdown: str) -> str:
    tokens = _MARKDOWN.parse(markdown)
    for opening, heading in pairwise(tokens):
        if opening.type == "heading_open":  # named as GitHub names them, so that one link serves both
            opening.attrSet("id", re.sub(r"[^\w -]", "", heading.content).lower().replace(" ", "-"))
    body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    body = _SOURCE_LINK.sub(r"\1", body.replace('href="../README.md', 'href="index.md'))
    return re.sub(r'(href="\w+)\.md\b', r"\1.html", body)


def write_manual(folder: Path) -> None:
    """Its first page is index.html, which lists the others in the README's order."""
    source = Path(str(files("tonewright.manual") / "installing.md")).parent
    about = metadata.metadata("tonewright")
    summaries = dict(_CONTENTS_ROW.findall(about["Description"]))
    found = {path.stem: path.read_text("utf-8") for path in sorted(source.glob("*.md"))}
    pages = {name: found[name] for name in (*summaries, *found) if name in found}
    titles = {name: text.partition("\n")[0].removeprefix("# ") for name, text in pages.items()}
    rows = "".join(f"| [{title}]({name}.md) | {summaries.get(name, '')} |\n" for name, title in titles.items())
    index = f"# The manual\n\n{about['Summary']}.\n\n![The editor](images/editor.png)\n\n"
    pages["index"] = f"{index}| Page | What it covers |\n|---|---|\n{rows}"

    shutil.copytree(
        source, folder, ignore=shutil.ignore_patterns("*.md"), copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    emblem(32).save(folder / "icon.png")
    template = Template(files("tonewright.editor.help").joinpath("page.html").read_text("utf-8"))
    for name, text in pages.items():
        links = "\n".join(
            f'<a href="{other}.html"{" aria-current=page" * (other == name)}>{html.escape(title)}</a>'
            for other, title in titles.items()
        )
        page = template.substitute(title=html.escape(titles.get(name, "The manual")), links=links, body=_body(text))
        (folder / f"{name}.html").write_text(page, "utf-8")
