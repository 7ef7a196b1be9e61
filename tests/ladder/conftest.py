import shutil
from pathlib import Path

import pytest

from jacrl import Grader
from jacrl.cli._recipe import run_recipe
from jacrl.ladder.plan import plan_ladder
from jacrl.ladder.runner import run_ladder
from jacrl.runs.inputs import parse_config
from tests.ladder.tiny_runs import write_config


@pytest.fixture(scope="session")
def config_file(tmp_path_factory):
    from tests.tiny_models import get_tiny_checkpoint

    return write_config(tmp_path_factory.mktemp("config"), get_tiny_checkpoint("moe"))


@pytest.fixture(scope="session")
def recipe(config_file):
    """``recipe("sft", run_directory, *flags)`` runs in this process, without a report. Default graders stay warm."""
    defaults = {"workers": 1, "formula": "dense_v2", "similarity": "rapidfuzz", "weights": {}, "unconfined": False}
    warm_grader = Grader(workers=1)
    warm_grader.close = lambda: None

    def get_grader(**options):
        is_default = all(value == defaults.get(name) for name, value in options.items())
        return warm_grader if is_default else Grader(**options)

    def run_command(verb, run_directory, *flags, config=config_file):
        argv = [*map(str, (*(("--config", config) if config else ()), "--output_dir", run_directory, *flags))]
        with pytest.MonkeyPatch.context() as patch:
            for module in ("jacrl.reward", "jacrl.training.worker"):
                patch.setattr(f"{module}.Grader", get_grader)
            if verb == "ladder":
                run_ladder(plan_ladder(parse_config(argv)), report=False)
            else:
                run_recipe(argv, verb)
        return run_directory

    yield run_command
    Grader.close(warm_grader)


@pytest.fixture(scope="session")
def reference_run(recipe, tmp_path_factory):
    """An uninterrupted ladder. Tests must not change it."""
    return recipe("ladder", tmp_path_factory.mktemp("reference"))


@pytest.fixture
def finished_run(reference_run, tmp_path):
    """A copy of ``reference_run``."""
    return Path(shutil.copytree(reference_run, tmp_path / "finished"))
