import csv
import html
import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from matplotlib.image import imread

from jacrl import JacrlError, TaskSet
from jacrl.ladder.report import load_results, print_report, write_report
from jacrl.ladder.report.figures import _compute_y_limit
from jacrl.ladder.report.training_figure import _smooth_series
from jacrl.runs.training_log import read_series
from tests.evaluation.fakes import make_graded_answer
from tests.ladder.report.runs import TASKS, fail_cell, make_answer_function, make_run

MARKUP = "</script><script>document.title = 'ran'</script><b>|\x1b[31m[a](b)"
FORMULA = "=1+1"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """The report of a partial run, in which every text that a model or a user controls contains markup."""

    def make_answer(cell, task):
        if task.id == "scale_19":
            extra_fields = {"diagnostics": {"tree_similarity": 0.8}}
            texts = dict.fromkeys(("completion", "body", "stdout", "stderr"), MARKUP)
            return make_graded_answer(
                task.id, "wrong_output", compiles=1.0, expected_stdout="expected\n", **texts | extra_fields
            )
        return make_answer_function(lambda cell: 4 * len(cell.condition) // 2)(cell, task)

    tasks = TaskSet(
        replace(task, family=(MARKUP, FORMULA)[index % 2], instruction=MARKUP) for index, task in enumerate(TASKS)
    )
    run = make_run(tmp_path_factory.mktemp("run"), make_answer, tasks=tasks, skip=["fresh/seed-0/rung-3/grpo"])
    cells = run.cells()
    fail_cell(cells[3], MARKUP)
    cells[2].outputs.restart_log({"step": step, "reward": 0.5, "dense_v2/idiom": step / 100} for step in range(1, 51))
    return write_report(run.path)


def read_csv(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_csv_json_and_dataframe_contain_the_same_numbers(report):
    rows = read_csv(report.folder / "results.csv")
    frame = load_results(report.results.path)
    row_key = {"cell": "fresh/seed-0/rung-3/sft", "read": "generalize"}
    for table in (rows, frame.to_dict("records"), json.loads((report.folder / "report.json").read_text())["cells"]):
        [row] = [row for row in table if row_key.items() <= row.items()]
        assert (float(row["pass_rate"]), float(row["n_wrong_output"])) == (6 / 20, 14)
    assert (rows[-1]["state"], rows[-1]["pass_rate"]) == ("pending", "")
    answers = load_results(report.results.path, by="answer")
    assert answers.groupby(["cell", "read"]).passed.mean()[tuple(row_key.values())] == 6 / 20
    assert load_results(report.results.path, by="family").passed.sum() == frame.passed.sum()


def test_figures_are_images_and_long_logs_are_averaged(report):
    assert all(imread(report.folder / name).std() > 0 for name in ("ladder.png", "training.png"))
    steps, values = _smooth_series(read_series(report.results.cells[2].log, "idiom"))
    assert (steps[:2], values[-1]) == ([1.5, 3.5], pytest.approx(0.495))


def test_y_limit_is_the_highest_interval_bound(report):
    frame = load_results(report.results.path)
    highest = frame[frame.read == "generalize"].pass_rate_high.max()
    assert _compute_y_limit(report.results, "generalize") == highest < 1


def test_markup_is_escaped_in_the_terminal_markdown_and_csv(report, capsys):
    print_report(report)
    stdout = capsys.readouterr().out
    assert "\x1b" not in stdout
    assert "fresh: GRPO improves on SFT at rungs 1, 3." in stdout
    markdown = (report.folder / "report.md").read_text()
    assert r"\<script\>" in markdown
    assert "| cell | tree_similarity |\n| --- | --- |\n| fresh/base | 0.040 |" in markdown
    assert not re.search(r"(?<!\\)<|\[a\]\(b\)|\x1b", markdown)
    assert f"'{FORMULA}" in {row["family"] for row in read_csv(report.folder / "families.csv")}


def test_page_is_self_contained_with_the_conclusion_first(report):
    page = (report.folder / "report.html").read_text()
    assert page.count("<script") == page.count("</script") == 2
    assert set(re.findall(r'(?:src|href)="(.{5})', page)) == {"data:"}
    expected_order = ["conclusion", "flags", "ladder", "lift", "training", "answers", "tables"]
    assert re.findall(r'<section id="(\w+)"', page) == expected_order


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_browser_link_opens_an_answer_with_its_script_escaped(report, tmp_path):
    offline_flags = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    link = f"{(report.folder / 'report.html').as_uri()}#fresh/base/scale_19"
    command = [
        "chromium",
        "--headless",
        "--no-sandbox",
        f"--user-data-dir={tmp_path}",
        *offline_flags,
        "--dump-dom",
        link,
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert dom.count('<button id="square-') == 5 * 20
    assert "<title>ran" not in dom
    assert f"<summary>Answer</summary><pre>{html.escape(MARKUP[:50], quote=False)}" in dom
    assert '<span class="minus">-expected</span>' in dom


def test_run_without_done_cells_has_a_report(tmp_path):
    names = ["fresh/base", *(f"fresh/seed-0/rung-1/{name}" for name in ("sft", "sft_grpo", "grpo"))]
    make_run(tmp_path, None, rungs=(1,), skip=names)
    assert "Partial run: 0 of 4 cells done" in (write_report(tmp_path).folder / "report.html").read_text()


def test_single_eval_directory_has_a_report(report, tmp_path):
    single = write_report(report.results.path / "fresh/base/eval", tmp_path)
    assert "generalize 40.0% [21.9, 61.3]" in single.conclusions[0].headline
    assert not list(tmp_path.glob("*.png"))


def test_directory_without_a_run_is_rejected(tmp_path):
    with pytest.raises(JacrlError, match="not a run directory"):
        write_report(tmp_path)
    assert not list(tmp_path.iterdir())


def test_graded_scores_are_shown_with_the_baseline(report):
    assert "| 0 | 0.500 (0.541) | 30.0% (0.0%) |" in (report.folder / "report.md").read_text()
    assert set(load_results(report.results.path).baseline_graded_score.dropna().round(3)) == {0.541}


def test_page_omits_holdout_refbodies_by_default(tmp_path, tasks):
    holdout = tasks.split("holdout")
    run_tasks = TaskSet([*tasks.rung(1), *holdout])
    make_run(
        tmp_path,
        lambda _, task: make_graded_answer(task.id, completion=task.answer, body=task.refbody),
        (1,),
        tasks=run_tasks,
    )

    def count_refbodies(**options):
        page = (write_report(tmp_path, **options).folder / "report.html").read_text()
        texts = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])["texts"]
        content = " ".join("\0".join(texts).split())
        return sum(" ".join(task.refbody.split()) in content for task in holdout if len(task.refbody) > 40)

    assert count_refbodies() == 0 and count_refbodies(include_refbodies=True) > 60
