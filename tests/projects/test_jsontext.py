import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tonewright.projects.errors import TonewrightError
from tonewright.projects.jsontext import format_json, parse_object

JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text('a"\\\né'),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text('a"\\\né'), inner, max_size=4),
    max_leaves=15,
)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(JSON_VALUES)
def test_laid_out_text_reads_back_as_the_same_value(value):
    assert parse_object(format_json({"value": value})) == {"value": value}


def test_settings_near_the_top_get_a_line_each_and_short_deep_ones_share():
    text = format_json({"light": {"hour": 9, "sun": {"azimuth": 1, "elevation": 2}}})
    assert '    "hour": 9,\n    "sun": {"azimuth": 1, "elevation": 2}\n' in text


def test_a_long_list_is_broken_into_lines():
    frames = {"sprite": {"drawing": [["0123" * 10] * 8]}}
    text = format_json(frames)
    assert max(map(len, text.splitlines())) <= 120
    assert json.loads(text) == frames


def test_a_cut_at_any_point_is_reported_as_truncation():
    text = format_json({"format": 1, "a": {"snap": True, "b": None, "target": [-1.5, 1e-07], "name": 'say "hi"'}})
    for length in range(1, len(text)):
        with pytest.raises(TonewrightError, match=r"line \d+, column \d+.*truncated"):
            parse_object(text[:length])


@pytest.mark.parametrize(
    ("text", "line"), [('{\n"a": 1\n"b": 2}', 3), ('{\n"a": tru\n}', 2), ('{"a": 1}\nmore', 2), ("hello", 1)]
)
def test_other_syntax_errors_give_their_line_and_do_not_blame_truncation(text, line):
    with pytest.raises(TonewrightError, match=f"not valid JSON at line {line},") as caught:
        parse_object(text)
    assert "truncated" not in str(caught.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (" \r\n", "empty"),
        ("[1, 2]", "should hold a JSON object"),
        ('{"light": {"hour": 1, "hour": 2}}', "'hour' is given twice"),
        ('{"name": "vallée"}'.encode("latin-1"), "not UTF-8"),
        pytest.param("[" * 200_000, "not valid JSON", id="nested too deep"),
    ],
)
def test_unusable_content_is_explained(content, cause):
    with pytest.raises(TonewrightError, match=cause):
        parse_object(content)


@pytest.mark.parametrize("content", ['\ufeff{"a": "é"}', *('{"a": "é"}'.encode(e) for e in ("utf-8-sig", "utf-16"))])
def test_a_byte_order_mark_is_skipped(content):
    assert parse_object(content) == {"a": "é"}
