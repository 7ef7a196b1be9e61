"""Evaluate on the dev tasks during training."""

from functools import partial
from statistics import fmean
from typing import Any

from transformers import TrainerCallback, TrainingArguments
from transformers.trainer_callback import TrainerControl, TrainerState

from jacrl.io.log import get_logger
from jacrl.models.chat_template import count_answer_tokens, get_thinking_mode
from jacrl.models.devices import explain_out_of_memory
from jacrl.models.generate import Sampling, generate
from jacrl.tasks.token_limits import choose_token_limit
from jacrl.training.run import TrainingRun

logger = get_logger(__name__)


class DevEvalCallback(TrainerCallback):
    """Adds ``dev/*`` to the log at every ``interval`` steps and the last. The first row also gets ``dev_start/*``."""

    def __init__(self, run: TrainingRun, interval: int) -> None:
        self._run, self._interval = run, interval
        self._start_metrics: dict[str, float] = {}

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        if state.global_step == 0:
            self._start_metrics = self._evaluate_on_main("dev_start", 0)

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        control.should_save |= self._is_due(state.global_step)  # the best adapter is copied from a checkpoint

    def on_log(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **extra: Any) -> None:
        if "loss" not in state.log_history[-1]:
            return
        metrics, self._start_metrics = self._start_metrics, {}
        if self._is_due(state.global_step):
            metrics |= self._evaluate_on_main("dev", state.global_step)
        state.log_history[-1] |= metrics
        extra["logs"] |= metrics  # for the experiment trackers

    def _is_due(self, step: int) -> bool:
        return step % self._interval == 0 or step == self._run.job.steps

    def _evaluate_on_main(self, prefix: str, step: int) -> dict[str, float]:
        metrics = self._run.distributed.run_on_main_and_broadcast(partial(evaluate_on_dev, self._run, step))
        return {f"{prefix}/{name}": value for name, value in metrics.items()}


def evaluate_on_dev(run: TrainingRun, step: int) -> dict[str, float]:
    """Return the metrics of the model's greedy answers, without grader errors; nothing if all are."""
    tasks, settings, count_tokens = run.dev_tasks, run.config.eval, partial(count_answer_tokens, run.tokenizer)
    limit = settings.max_new_tokens or choose_token_limit(tasks, count_tokens, bool(get_thinking_mode(run.tokenizer)))
    sampling = Sampling(max_new_tokens=max(limit, *(count_tokens(task.answer) for task in tasks)), temperature=0.0)
    was_training = run.model.training
    run.model.eval()
    try:
        prompts = [task.messages for task in tasks]
        samples = generate(run.model, run.tokenizer, prompts, sampling, batch_size=settings.batch_size)
        with explain_out_of_memory("the eval on dev", "set eval.batch_size to 8 or less"):
            pending = [(sample, run.grader.submit(tasks[sample.prompt], sample.text)) for sample in samples]
    finally:
        run.model.train(was_training)
    judged = [(sample, grade) for sample, future in pending if (grade := future.result()).reward is not None]
    if not judged:
        return {}
    pass_count = sum(grade.passed for _, grade in judged)
    logger.info("  dev at step %d: %d/%d passed", step, pass_count, len(judged))
    return {
        "tasks": len(judged),
        "pass_rate": pass_count / len(judged),
        "graded_score": fmean(grade.reward or 0.0 for _, grade in judged),
        "truncated": fmean(sample.truncated for sample, _ in judged),
    }
