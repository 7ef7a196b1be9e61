"""Train with GRPO on one rung, from its SFT adapter or from the base model.

    accelerate launch recipes/grpo.py [--config YAML] [--rung N] [--output_dir DIR] [--max_steps N]

The same command again resumes, and a higher --max_steps trains further. Copy this file to change the tasks, rewards,
arguments or callbacks: the copy keeps resume, the guards, eval and the report. See docs/customizing.md.
"""

import sys

from jacrl.io.errors import exit_on_error
from jacrl.reward import make_exploit_penalty, make_reward
from jacrl.runs.inputs import load_callbacks, load_extra_rewards, load_train_tasks, parse_config
from jacrl.training.grpo import build_grpo_config, build_grpo_dataset, get_trainer_options
from jacrl.training.grpo_trainer import SharedPromptGRPOTrainer
from jacrl.training.loop import train_and_save
from jacrl.training.recipe import open_training_runs


def main() -> None:
    config = parse_config(sys.argv[1:], stage="grpo")
    train_tasks = load_train_tasks(config)
    reward = make_reward(
        train_tasks,
        formula=config.reward.formula,
        similarity=config.reward.similarity,
        weights=config.reward.weights,
        **config.grader.model_dump(),
    )
    reward_funcs = [reward, *load_extra_rewards(config)]
    if config.reward.exploit_penalty:
        reward_funcs.append(make_exploit_penalty(reward))

    # One run for each model and seed that is not finished yet.
    for run in open_training_runs(config, "grpo", train_tasks, reward_funcs):
        trainer = SharedPromptGRPOTrainer(
            run.model,
            reward_funcs=reward_funcs,
            args=build_grpo_config(run),
            train_dataset=build_grpo_dataset(train_tasks, run),
            processing_class=run.tokenizer,
            callbacks=[*load_callbacks(config)],
            **get_trainer_options(run),
        )
        train_and_save(trainer, run)


if __name__ == "__main__":
    with exit_on_error():
        main()
