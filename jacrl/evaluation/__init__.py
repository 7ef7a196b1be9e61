"""Generate answers, grade them and compute metrics."""

from jacrl.evaluation.answers import Answer
from jacrl.evaluation.evaluator import evaluate
from jacrl.evaluation.results import EvalOptions, Evaluation
from jacrl.evaluation.storage import is_finished, load_evaluation

__all__ = ["Answer", "EvalOptions", "Evaluation", "evaluate", "is_finished", "load_evaluation"]
