import pytest

from jacrl.io.console import print_table


def test_table_has_an_ascii_rule_and_no_trailing_spaces(capsys):
    print_table(("task", "count", "note"), [("二倍 größe", 1, ""), ("b", 1234567, "ok")])
    assert capsys.readouterr().out.split("\n") == [
        "task        count    note",
        "----------  -------  ----",
        "二倍 größe  1",
        "b           1234567  ok",
        "",
    ]


@pytest.mark.parametrize("environment", [{}, {"COLUMNS": "10", "LINES": "2", "FORCE_COLOR": "1", "TERM": "dumb"}])
@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("[bold]a[/bold] [/] :smile: 'text' 12", "[bold]a[/bold] [/] :smile: 'text' 12"),
        ("word " * 2000 + "end", "word " * 2000 + "end"),
        ("\x1b[31mred", r"\x1b[31mred"),
        ("a\tb", "a       b"),
        ("first\u2028second", r"first\u2028second"),
    ],
    ids=["markup", "long", "escape sequence", "tab", "line separator"],
)
def test_table_cell_is_not_interpreted_wrapped_or_cropped(capsys, monkeypatch, environment, cell, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    print_table((cell, "x"), [(cell, "y")])
    assert capsys.readouterr().out == f"{expected}  x\n{'-' * len(expected)}  -\n{expected}  y\n"
