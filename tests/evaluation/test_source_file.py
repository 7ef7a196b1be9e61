import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacrl import JacrlError
from jacrl.solve.source_file import attach_imports, create_from_spec, read_hole
from tests.evaluation.fakes import TEMPLATE

BODY = "x = n;\nreturn x;"
MARKED_SOURCE = TEMPLATE.replace("__HOLE__", '# >>>HOLE instruction="Double it."\n    return OLD;\n    # <<<HOLE')


def write_file(directory, content, name="program.jac"):
    (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return directory / name


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    bom=st.sampled_from(["", "\ufeff"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    before=st.lists(st.sampled_from(["# é\u2028\x0c\n", "x;\r\n", 'print("__HOLE__");\n'])).map("".join),
    after=st.sampled_from(["", "}", "}\r\n\r\n", "}\n"]),
)
def test_write_changes_only_the_hole_line(tmp_path_factory, bom, ending, before, after):
    path = write_file(tmp_path_factory.getbasetemp(), f"{bom}{before}\t__HOLE__{ending}{after}")
    read_hole(path).write(BODY)
    assert path.read_bytes().decode() == f"{bom}{before}\tx = n;{ending}\treturn x;{ending}{after}"


def test_markers_are_preserved_and_the_old_body_is_not_in_the_task(tmp_path):
    source_file = read_hole(write_file(tmp_path, MARKED_SOURCE.replace("\n", "\r\n")))
    assert (source_file.task.template, source_file.task.instruction) == (TEMPLATE, "Double it.")
    assert "OLD" not in repr(source_file.task)
    assert source_file.build_content("return 1;").decode() == MARKED_SOURCE.replace("OLD", "1").replace("\n", "\r\n")
    assert "\n-    return OLD;\n+    return 1;\n" in source_file.diff("return 1;")


def test_markers_without_attributes_or_body_are_accepted(tmp_path):
    source_file = read_hole(write_file(tmp_path, "def f {\n  # >>>HOLE\n  # <<<HOLE\n}\n"), "Say hi.")
    assert (source_file.task.instruction, source_file.build_content(";")) == (
        "Say hi.",
        b"def f {\n  # >>>HOLE\n  ;\n  # <<<HOLE\n}\n",
    )


def test_a_spec_writes_a_new_file_or_replaces_an_old_one(tmp_path):
    create_from_spec(tmp_path / "new.jac", "Write it.").write("obj A {}")
    assert (tmp_path / "new.jac").read_bytes() == b"obj A {}\n"
    assert create_from_spec(write_file(tmp_path, "old\r\nlines"), "Write it.").build_content("a\nb") == b"a\r\nb\r\n"


def test_write_preserves_mode_and_symlink_and_rejects_a_modified_file(tmp_path):
    path, link = write_file(tmp_path, TEMPLATE), tmp_path / "link.jac"
    path.chmod(0o750)
    link.symlink_to(path)
    source_file = read_hole(link)
    source_file.write("return 1;")
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o750)
    with pytest.raises(JacrlError, match="changed while"):
        source_file.write("return 2;")
    assert "return 1;" in path.read_text()


def test_local_imports_are_attached_to_the_task(tmp_path, grader):
    write_file(tmp_path, "glob FACTOR = 7;\n", "consts.jac")
    write_file(tmp_path, "glob LATE = 1;\n", "late.jac")
    text = f"import from consts {{ FACTOR }}\n{TEMPLATE}import late;\n"
    task = attach_imports(read_hole(write_file(tmp_path, text)), grader)
    assert grader.grade(task, "return n * FACTOR;").stdout == "7 14\n"


@pytest.mark.parametrize(
    ("name", "content", "expected_error"),
    [
        ("a.jac", "def f { __HOLE__ }", "no hole; put __HOLE__ on a line of its own"),
        ("a.jac", "__HOLE__\n\n__HOLE__;\n", r"a.jac:3: second __HOLE__ \(the first is on line 1\)"),
        ("a.jac", "# >>>HOLE\n", "never closed"),
        ("a.jac", b"\xff__HOLE__", "not UTF-8"),
        ("a.py", "__HOLE__", "must end in .jac"),
        pytest.param("a.jac", " " * 2_000_000, "at most 1048576 bytes", id="huge"),
    ],
)
def test_invalid_source_file_is_rejected(tmp_path, name, content, expected_error):
    with pytest.raises(JacrlError, match=expected_error):
        read_hole(write_file(tmp_path, content, name))
