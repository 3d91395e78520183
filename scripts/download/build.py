"""Where the parts of one build lie."""

import json
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@dataclass(frozen=True)
class Build:
    system: str  # linux or windows
    work: Path
    site: Path  # the wheel and its dependencies, installed for that system

    @property
    def frozen(self) -> Path:
        return self.work / "frozen"

    @property
    def folder(self) -> Path:
        """What the user unpacks."""
        return self.work / "tonewright"

    def distributions(self) -> dict[str, metadata.Distribution]:
        return {each.name.lower(): each for each in metadata.distributions(path=[str(self.site)])}

    def contents(self) -> dict[str, dict[str, str]]:
        """What was frozen, and from where: `modules` and `files`, each by name. Empty until a freeze has finished."""
        record = self.frozen / "contents.json"
        return json.loads(record.read_text("utf-8")) if record.exists() else {}
