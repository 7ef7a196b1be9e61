"""Released names, import cycles, and the description of users' callables."""

import ast
import graphlib
import importlib
from functools import partial
from pathlib import Path

import pytest

from jacrl.io.imports import describe_callable

RELEASED_NAMES = {
    "jacrl": "load_tasks Grader Grade Limits Task TaskSet JacrlError",
    "jacrl.reward": "score dense_v2 make_reward",
    "jacrl.evaluation": "EvalOptions evaluate",
    "jacrl.evaluation.local": "LocalSource",
    "jacrl.ladder.folder": "open_run",
    "jacrl.ladder.report": "load_results",
    "jacrl.library": "load_library with_library",
    "jacrl.models": "LoraSettings fresh_adapter saved_adapter load_base load_model load_tokenizer",
    "jacrl.models.generate": "Sampling generate",
    "jacrl.training.grpo_trainer": "SharedPromptGRPOTrainer",
}


@pytest.mark.parametrize("module_name", RELEASED_NAMES)
def test_released_names_stay_at_their_paths(module_name):
    module = importlib.import_module(module_name)
    assert all(callable(getattr(module, name)) for name in RELEASED_NAMES[module_name].split())


def test_modules_have_no_import_cycle_even_for_type_checking():
    root = Path(__file__).parents[1]
    paths = {".".join(path.relative_to(root).with_suffix("").parts): path for path in root.glob("jacrl/**/[!_]*.py")}
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                graph[name] |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)} & paths.keys()
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(paths) > 100


def make_scaled(scale):
    return lambda value: scale * value


def make_with_defaults(scale):
    return lambda value, offset=None, *, scales=(scale,): scales[0] * value


def multiply(value, scale=1):
    return scale * value


class Scaler:
    def __init__(self, scale):
        self.scale = scale

    def __call__(self, value):
        return self.scale * value


@pytest.mark.parametrize(
    "build",
    [
        make_scaled,
        make_with_defaults,
        Scaler,
        lambda scale: Scaler(scale).__call__,
        lambda scale: partial(multiply, scale=scale),
    ],
)
def test_a_callables_description_covers_its_parameters(build):
    assert describe_callable(build(2)) == describe_callable(build(2)) != describe_callable(build(3))


def test_lambdas_are_described_by_their_code():
    assert describe_callable(lambda value: value + 1) != describe_callable(lambda value: value + 2)
