"""Train a LoRA adapter on the refbodies of one rung.

    accelerate launch recipes/sft.py [--config YAML] [--rung N] [--output_dir DIR] [--max_steps N]

The same command again resumes, and a higher --max_steps trains further. Copy this file to change the tasks, examples,
arguments or callbacks: the copy keeps resume, the guards, eval and the report. See docs/customizing.md.
"""

import sys

from jacrl.io.errors import exit_on_error
from jacrl.runs.inputs import load_callbacks, load_sft_examples, load_train_tasks, parse_config
from jacrl.training.loop import train_and_save
from jacrl.training.recipe import open_training_runs
from jacrl.training.sft import AnswerSFTTrainer, build_sft_config, build_sft_dataset


def main() -> None:
    config = parse_config(sys.argv[1:], stage="sft")
    train_tasks = load_train_tasks(config)
    examples = load_sft_examples(config, train_tasks)  # (task, answer) pairs

    # One run for each model and seed that is not finished yet.
    for run in open_training_runs(config, "sft", train_tasks, examples=examples):
        trainer = AnswerSFTTrainer(
            run.model,
            args=build_sft_config(run),
            train_dataset=build_sft_dataset(examples, run),
            processing_class=run.tokenizer,
            callbacks=[*load_callbacks(config)],
        )
        train_and_save(trainer, run)


if __name__ == "__main__":
    with exit_on_error():
        main()
