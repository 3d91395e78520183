import json
import re
from pathlib import Path

import excesses
from excesses import LIMITS
from tonewright.projects import limits


def test_the_manual_states_each_limit_as_the_code_has_it():
    page = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+) \| (.+) \|$", page.partition("## Limits")[2].partition("\n## ")[0], re.MULTILINE)
    assert rows[1:] == [(limit.subject, limit.stated) for limit in LIMITS]


def test_no_limit_is_left_out():
    stated = set(re.findall(r'_limit\(".*", limits\.(\w+)', Path(excesses.__file__).read_text("utf-8")))
    assert stated == {name for name in vars(limits) if name.startswith("MAX_")}


def test_each_excess_is_refused_in_little_memory_and_told_the_limit(run):
    result = run(program=(excesses.__file__,))
    assert result.returncode == 0, result.stderr
    outcomes = json.loads(result.stdout)
    wrong = [
        (limit.subject, outcome["failure"] or outcome["refusal"])
        for limit in LIMITS
        for outcome in outcomes[limit.subject]
        if re.sub(r"\D", "", limit.stated)
        not in (outcome["refusal"] or "").replace(",", "").replace("1e+09", f"{10**9}")
    ]
    assert wrong == []
