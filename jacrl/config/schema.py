"""The settings of a run. One schema serves the SFT, GRPO and ladder recipes."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr, model_validator

from jacrl.grading.formula import FORMULAS, WEIGHTS
from jacrl.models.lora.settings import LoraSettings
from jacrl.models.sampling import DEFAULT_TEMPERATURE

Stage = Literal["sft", "grpo"]
Condition = Literal["base", "sft", "sft_grpo", "sft_grpo_unseen", "grpo"]
FRESH, JAC_TUNED = "fresh", "jac_tuned"

# TRL settings that jacrl sets itself, and the setting to use in their place.
MANAGED_TRL_FIELDS = {
    "output_dir": "output_dir",
    "seed": "seeds",
    "data_seed": "seeds",
    "report_to": "report_to",
    "save_steps": "save_steps",
    "save_strategy": "save_steps",
    "num_train_epochs": "epochs",
    "per_device_train_batch_size": "micro_batch_size",
    "gradient_accumulation_steps": "micro_batch_size",
    "auto_find_batch_size": "micro_batch_size",
    "generation_batch_size": "prompts_per_step",
    "steps_per_generation": "prompts_per_step",
    "gradient_checkpointing": "activation_checkpointing",
    "activation_checkpointing": "activation_checkpointing",
    "use_vllm": "vllm_server",
    "vllm_mode": "vllm_server",
    "vllm_server_base_url": "vllm_server",
    "model_init_kwargs": "quantization",
    "bf16": "dtype",
    "fp16": "dtype",
}
# TRL settings that would break exact resume, the order of the data, the per-step checks or the shared prompt format.
FIXED_TRL_FIELDS = frozenset(
    {
        *("save_total_limit", "save_only_model", "save_on_each_node", "enable_jit_checkpoint"),
        *("resume_from_checkpoint", "ignore_data_skip", "load_best_model_at_end", "dataloader_drop_last"),
        *("shuffle_dataset", "train_sampling_strategy", "packing", "dataset_kwargs", "completion_only_loss"),
        *("logging_strategy", "logging_steps", "logging_nan_inf_filter", "eval_strategy", "padding_free"),
        *("assistant_only_loss", "chat_template_path", "chat_template_kwargs", "eos_token", "fsdp", "deepspeed"),
    }
)
# TRL settings for work that the recipes never give to the trainer: evaluation, and preparing the dataset.
_UNUSED_PREFIXES = (
    *("eval_", "do_eval", "do_predict", "per_device_eval_", "num_generations_eval", "batch_eval_", "prediction_"),
    *("bf16_full_eval", "fp16_full_eval", "metric_for_best", "greater_is_better", "include_for_metrics"),
    *("dataset_", "packing_", "truncation_", "length_column_name", "hub_", "push_to_hub"),
)


def _validate_formula(formula: str) -> str:
    if formula not in FORMULAS and ":" not in formula:
        raise ValueError(f"expected {', '.join(FORMULAS)} or MODULE:FUNCTION")
    return formula


def _validate_weights(weights: dict[str, float]) -> dict[str, float]:
    if unknown := weights.keys() - WEIGHTS.keys():
        raise ValueError(f"{min(unknown)} is not a term; choose from {', '.join(WEIGHTS)}")
    return weights


def _parse_rung(value: object) -> str:
    text = str(value)
    if text != "all" and not (text.isdecimal() and int(text) > 0):
        raise ValueError("a rung is a number of training tasks, or 'all'")
    return text if text == "all" else str(int(text))


def _remove_duplicates[T](values: tuple[T, ...]) -> tuple[T, ...]:
    if not values:
        raise ValueError("at least one value is required")
    return tuple(dict.fromkeys(values))


def _wrap_in_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Rung = Annotated[str, BeforeValidator(_parse_rung)]
ModelName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")]
Seed = Annotated[int, Field(ge=0, lt=2**31)]
type NonEmptyTuple[T] = Annotated[tuple[T, ...], BeforeValidator(_wrap_in_list), AfterValidator(_remove_duplicates)]
type Specifiers = Annotated[tuple[str, ...], BeforeValidator(_wrap_in_list)]
MAX_STEPS = 100_000
GRPO_MICRO_BATCH_SIZE = 8


class Section(BaseModel):
    """Frozen, and closed to unknown keys. A field's docstring is its help."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class RewardSettings(Section):
    formula: Annotated[str, AfterValidator(_validate_formula)] = "dense_v2"
    """dense_v2 or pass_first, which is also eval's graded score; or MODULE:FUNCTION of a grade, for training only."""
    similarity: Literal["rapidfuzz", "difflib"] = "rapidfuzz"
    """How outputs and bodies are compared."""
    weights: Annotated[dict[str, float], AfterValidator(_validate_weights)] = {}
    """Other weights for compiles, runs, output, idiom or body_sim, for training only."""
    exploit_penalty: bool = True
    """In training, subtract what an answer earned without attempting the task."""
    extra: Specifiers = ()
    """Further TRL reward functions, each as MODULE:FUNCTION."""

    @property
    def eval_formula(self) -> str:
        """The formula of the graded score, which stays comparable between runs with different training rewards."""
        return self.formula if self.formula in FORMULAS else "dense_v2"


class PromptSettings(Section):
    system: str | None = None
    """The system prompt of SFT, GRPO and eval; an empty one is omitted. By default 'You are an expert programmer.'"""
    examples: int = Field(default=0, ge=0, le=64)
    """Solved training tasks to show before each request."""


class GraderSettings(Section):
    workers: int | None = Field(default=None, ge=1)
    """Grader processes for each training process; by default it follows the number of cores."""
    jac: str | None = None
    """Another Jac executable to grade with."""
    unconfined: bool = False
    """Run the model's code without the sandbox. Only for a machine that is itself disposable."""


class StageSettings(Section):
    """What SFT and GRPO have in common."""

    warmup_steps: int = Field(default=0, ge=0)
    """Steps over which the learning rate rises; it is constant after them."""
    trl: dict[str, Any] = {}
    """Further fields of TRL's SFTConfig or GRPOConfig; as a flag also --trl.NAME X."""

    @model_validator(mode="after")
    def _check_trl_fields(self) -> Self:
        for key in self.trl:
            if key in MANAGED_TRL_FIELDS or key in type(self).model_fields:
                raise ValueError(f"trl.{key} is set by jacrl; use the setting {MANAGED_TRL_FIELDS.get(key, key)}")
            if key in FIXED_TRL_FIELDS:
                raise ValueError(f"trl.{key} cannot be changed: resume or the checks on training depend on it")
            has_server = getattr(self, "vllm_server", None)
            if key.startswith(_UNUSED_PREFIXES) or (key.startswith("vllm_") and not has_server):
                raise ValueError(f"trl.{key} would have no effect in a recipe; leave it out")
        return self


class SftSettings(StageSettings):
    learning_rate: float = Field(default=2e-4, gt=0)
    """AdamW's learning rate."""
    epochs: float = Field(default=3, gt=0, le=MAX_STEPS)
    """Passes over the rung's examples."""
    min_steps: int = Field(default=30, ge=1, le=MAX_STEPS)
    """Small rungs get at least this many steps."""
    max_steps: int | None = Field(default=None, ge=1, le=MAX_STEPS)
    """Train exactly this many steps, whatever epochs and min_steps say. Raising it continues a run."""
    batch_size: int = Field(default=4, ge=1, le=4096)
    """Examples in a step, over all ranks; at most the rung's examples."""
    micro_batch_size: int = Field(default=1, ge=1)
    """The most examples in one forward pass. It changes memory use, not the mathematics."""
    max_length: int = Field(default=4096, ge=1)
    """An example with more tokens is an error; nothing is cut."""
    harvest: str | None = None
    """A directory from `jacrl harvest` to train on."""
    gold: bool = True
    """Train on the refbodies. Turn off to train on the harvest alone."""

    @model_validator(mode="after")
    def _check_examples(self) -> Self:
        if not self.gold and self.harvest is None:
            raise ValueError("with gold off there is nothing to train on; set harvest")
        return self


class GrpoSettings(StageSettings):
    learning_rate: float = Field(default=1e-5, gt=0)
    """AdamW's learning rate."""
    epochs: float = Field(default=4, gt=0, le=MAX_STEPS)
    """Groups trained on for each of the cell's tasks. Raising it continues a run."""
    min_steps: int = Field(default=20, ge=1, le=MAX_STEPS)
    """Small rungs get at least this many steps."""
    max_steps: int | None = Field(default=None, ge=1, le=MAX_STEPS)
    """Train this many steps, whatever epochs and min_steps say. Raising it continues a run."""
    max_epochs: float | None = Field(default=None, gt=0, le=MAX_STEPS)
    """Stop earlier than min_steps or max_steps, once a cell has trained on this many groups for each of its tasks."""
    advantage: Literal["outcome_first", "dense"] = "outcome_first"
    """outcome_first: passing decides wherever a completion passed. dense: TRL's advantage of the reward, always."""
    resample_rounds: int = Field(default=2, ge=0, le=64)
    """With outcome_first, the most further batches that a step samples to replace groups without signal."""
    num_generations: int = Field(default=8, ge=2)
    """Completions in a group."""
    prompts_per_step: int = Field(default=1, ge=1, le=1024)
    """Groups in a step, over all ranks."""
    micro_batch_size: int | None = Field(default=None, ge=1)
    """The most completions in one forward pass; by default 8, or on a GPU as many as fit. It changes only rounding."""
    decode_batch_size: int | None = Field(default=None, ge=1)
    """Completions decoded at once; by default as many as fit. It changes only rounding."""
    num_iterations: int = Field(default=1, ge=1)
    """Steps taken on each batch of completions."""
    max_prompt_length: int = Field(default=4096, ge=1)
    """A prompt with more tokens is an error; nothing is cut."""
    max_completion_length: int | None = Field(default=None, ge=1)
    """Sampling stops after this many tokens; by default it follows the tasks. A longer refbody is an error."""
    temperature: float = Field(default=1.0, gt=0)
    """The sampling temperature."""
    beta: float = Field(default=0.0, ge=0)
    """The weight of the KL penalty towards the starting point."""
    start: Literal["auto", "sft", "base"] = "auto"
    """Where the GRPO recipe starts: 'auto' takes the rung's SFT adapter if the run has one."""
    unseen: bool = False
    """Have the GRPO recipe train the rung's SFT adapter on the training tasks outside that rung."""
    mixed_only: bool = False
    """Sample a group for each task first, and train only on tasks that the start both passes and fails."""
    share_prompt: bool = True
    """Compute a group's prompt once. Off, TRL's own slower generation and update run, and draw other samples."""
    vllm_server: str | None = Field(default=None, pattern=r"^https?://")
    """The URL of a vLLM server to sample from."""

    @property
    def active_resample_rounds(self) -> int:
        return self.resample_rounds if self.advantage == "outcome_first" else 0

    @model_validator(mode="after")
    def _check_combinations(self) -> Self:
        if self.unseen and self.start == "base":
            raise ValueError("unseen continues an SFT adapter, so start cannot be base")
        aggregation = self.trl.get("multi_objective_aggregation", "sum_then_normalize")
        if self.advantage != "dense" and aggregation != "sum_then_normalize":
            raise ValueError("trl.multi_objective_aggregation has no effect on outcome_first; set advantage to dense")
        if (self.max_steps or 0) % self.num_iterations:
            raise ValueError("max_steps must be a multiple of num_iterations, or the run could not be continued")
        return self


class EvalSettings(Section):
    split: Literal["holdout", "dev"] = "holdout"
    """The tasks that measure generalization. Use dev while choosing settings."""
    limit: int | None = Field(default=None, ge=1)
    """Evaluate only the first N of them, which are balanced by family."""
    memorize_limit: int | None = Field(default=None, ge=1)
    """Measure memorize on only the first N tasks of a rung."""
    max_new_tokens: int | None = Field(default=None, ge=1)
    """Longer answers count as truncated; by default it follows the tasks. A longer refbody is an error."""
    batch_size: int | None = Field(default=None, ge=1)
    """Answers decoded at once; by default as many as fit. It changes only rounding."""
    samples: int = Field(default=0, ge=0)
    """Sampled answers per task beside the greedy one, for pass@k."""
    temperature: float = Field(default=DEFAULT_TEMPERATURE, gt=0)
    """The temperature of those samples."""


class DevSettings(Section):
    steps: int = Field(default=50, ge=0)
    """Steps between greedy evals on dev during training, beside those at its start and end; 0 turns all off."""
    limit: int | None = Field(default=None, ge=1)
    """Use only the first N dev tasks."""


class Origin(NamedTuple):
    """The sources of a config, for telling what a command asks for from what it leaves to the defaults."""

    preset: str
    """The shipped config that it builds on, if the command names one."""
    given: dict[str, Any]
    """The settings in the user's own files and flags."""
    parsed: dict[str, Any] | None = None
    """All settings when the command line had been parsed, so that a recipe's later changes count as given."""


class RunConfig(Section):
    """All settings of a recipe or a ladder."""

    model: str = Field(min_length=1)
    """The model named 'fresh': a hub id, a path or an adapter."""
    tuned_model: str | None = Field(default=None, min_length=1)
    """The model named 'jac_tuned': a hub id, a path or an adapter. Without one it is skipped."""
    more_models: dict[ModelName, str] = {}
    """Further models by name."""
    quantization: Literal["auto", "nf4", "none"] = "auto"
    """'auto' keeps bf16 where that fits."""
    dtype: Literal["auto", "bfloat16", "float32"] = "auto"
    """The type of the frozen weights: 'auto' is bfloat16, except on a CPU that lacks it. Adapters are always fp32."""
    tasks: str | None = None
    """A built task directory, or a shipped track: jac-hole (the default), jac-file or node."""
    library: bool = False
    """Put retrieved API reference into the prompts."""
    thinking: bool = False
    """Let a model whose chat template has a reasoning mode use it."""
    output_dir: str = Field(default="runs/default", min_length=1)
    """The run directory."""
    sft_run: str | None = Field(default=None, min_length=1)
    """Another run directory, whose base and SFT cells this run uses in place of its own."""
    rung: Rung = "all"
    """The training set of a single recipe: a number of tasks, or 'all'."""
    rungs: NonEmptyTuple[Rung] = ("1", "3", "5", "10", "20", "all")
    """The ladder's training sets."""
    conditions: NonEmptyTuple[Condition] = ("base", "sft", "sft_grpo", "grpo")
    """The ladder's conditions; sft_grpo and sft_grpo_unseen bring sft with them."""
    models: NonEmptyTuple[ModelName] | None = None
    """The names of the models to run. By default the ladder runs all, a single recipe the first."""
    seeds: NonEmptyTuple[Seed] = (0,)
    """Each seed is a separate training run."""
    evaluate: bool = False
    """Have a single recipe evaluate what it trained, as the ladder always does."""
    save_steps: int = Field(default=10, ge=1)
    """Steps between checkpoints."""
    keep_checkpoints: bool = False
    """Keep the adapter of every checkpoint. The best on dev is always kept."""
    activation_checkpointing: bool = True
    """Recompute activations in the backward pass; on a GPU, only in the layers that do not fit."""
    report_to: NonEmptyTuple[str] = ("none",)
    """TRL's experiment trackers, such as tensorboard or wandb."""
    accept_versions: bool = False
    """Continue a run that was begun with other library versions, or another hub revision of a model."""
    dry_run: bool = False
    """List the cells and what is left, and change nothing."""
    as_json: bool = False
    """End with the cells as one line of JSON, and send all other output to stderr."""
    callbacks: Specifiers = ()
    """TrainerCallback classes, each as MODULE:CLASS."""
    lora: LoraSettings = LoraSettings()
    prompt: PromptSettings = PromptSettings()
    reward: RewardSettings = RewardSettings()
    grader: GraderSettings = GraderSettings()
    sft: SftSettings = SftSettings()
    grpo: GrpoSettings = GrpoSettings()
    dev: DevSettings = DevSettings()
    eval: EvalSettings = EvalSettings()
    _origin: Origin | None = PrivateAttr(default=None)

    @property
    def origin(self) -> Origin:
        """Where the settings came from. Without a config file, those that were set count as given."""
        return self._origin or Origin("", self.model_dump(mode="json", exclude_unset=True))

    def with_origin(self, origin: Origin) -> Self:
        copy = self.model_copy()
        copy._origin = origin
        return copy

    def get_stage(self, stage: Stage) -> SftSettings | GrpoSettings:
        return self.sft if stage == "sft" else self.grpo

    @property
    def named_models(self) -> dict[str, str | None]:
        """Every model by name; the Jac-tuned one may be missing."""
        return {FRESH: self.model, JAC_TUNED: self.tuned_model, **self.more_models}

    @model_validator(mode="after")
    def _check_model_names(self) -> Self:
        if reserved := sorted({FRESH, JAC_TUNED, "report"} & set(self.more_models)):
            raise ValueError(f"more_models: the name {reserved[0]} is taken; choose another")
        for name in self.models or ():
            if name not in self.named_models:
                raise ValueError(f"models: none is named {name}; choose from {', '.join(self.named_models)}")
        return self
