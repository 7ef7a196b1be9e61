"""What ``jacrl sft``, ``jacrl grpo`` and ``jacrl ladder`` share."""

from collections.abc import Sequence
from typing import Literal

# The flags come from the config's schema, so Typer passes all of them through, --help included.
PASS_THROUGH_SETTINGS = {
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "add_help_option": False,
}


def run_recipe(argv: Sequence[str], stage: Literal["sft", "grpo"]) -> None:
    """Do what the unedited recipe of ``stage`` does, importing torch only if there is something to train."""
    from jacrl.runs import inputs
    from jacrl.training.recipe import open_training_runs, train_with_defaults

    config = inputs.parse_config(argv, stage)
    train_tasks = inputs.load_train_tasks(config)
    reward_funcs = inputs.build_reward_funcs(config, train_tasks)
    for run in open_training_runs(config, stage, train_tasks, reward_funcs):
        train_with_defaults(run)
