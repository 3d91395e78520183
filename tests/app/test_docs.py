import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_reference_is_fresh(run, tmp_path):
    assert run(tmp_path, program=(ROOT / "scripts/write_reference.py",)).returncode == 0
    for name in ("settings.md", "commands.md", "project.schema.json"):
        assert (tmp_path / name).read_bytes() == (ROOT / "docs" / name).read_bytes(), "run scripts/write_reference.py"


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]
    assert len(links) > 5
    assert [link for link in links if not link.exists()] == []
