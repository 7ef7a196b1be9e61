import json

from hypothesis import given, settings
from hypothesis import strategies as st

from jacrl.io.records import format_json_lines, read_complete_lines, read_numbered_lines


def test_line_numbers_are_correct_with_bom_crlf_and_blank_lines(tmp_path):
    (path := tmp_path / "rows.jsonl").write_bytes(b"\xef\xbb\xbf1\r\n \r\n2")
    assert read_numbered_lines(path) == [(1, "1"), (3, "2")]
    assert read_complete_lines(path) == [(1, "1")]
    assert read_complete_lines(tmp_path / "missing.jsonl") == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.text(), max_size=5), st.data())
def test_file_truncated_at_any_offset_yields_its_complete_rows(tmp_path_factory, rows, data):
    text = format_json_lines(rows)
    truncated_text = text[: data.draw(st.integers(0, len(text)))]
    (path := tmp_path_factory.mktemp("truncated") / "rows.jsonl").write_text(truncated_text)
    assert [json.loads(line) for _, line in read_complete_lines(path)] == rows[: truncated_text.count("\n")]
