"""``jacrl doctor``: the toolchain, the sandbox's layers, a training step on the GPU, and the GPU memory plan."""

import json
import sys
from typing import Annotated, Any

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.errors import JacrlError
from jacrl.io.console import print_stdout

_LIBRARIES = ("jacrl", "torch", "transformers", "trl", "peft", "bitsandbytes", "accelerate")


@expand_option_groups
def command(
    config: Annotated[str | None, typer.Option(help="Plan memory for this YAML file or shipped config.")] = None,
    gpu_gib: Annotated[float | None, typer.Option(min=1, help="Plan for a card of this size.")] = None,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Check the toolchain, the sandbox and the GPU, and plan memory. Exits 1 if grading is unsafe or the GPU fails."""
    from importlib.metadata import version

    plan = _estimate_config_memory(config, gpu_gib)
    sections = {"libraries": {name: version(name) for name in _LIBRARIES}, **_check_sandbox(grader_options)}
    sections["gpu"] = _check_gpu(config, check_memory=gpu_gib is None)
    is_healthy = all(sections["guards"].values()) and "error" not in sections["gpu"]
    if as_json:
        print_stdout(json.dumps({"ok": is_healthy, **sections, "memory_plan": plan}))
    else:
        sizes = {**plan["parts"], "total": plan["total_gib"], "device": plan["device_gib"]}
        title = f"memory plan for {plan['model']} (an estimate; quantization {plan['quantization']})"
        sections[title] = {**{name: f"{gib:.1f} GiB" for name, gib in sizes.items()}, "fits": plan["fits"]}
        for name, rows in sections.items():
            shown = {key: ("NO", "yes")[value] if isinstance(value, bool) else value for key, value in rows.items()}
            print_stdout("\n".join([name, *(f"  {key:<42} {value}" for key, value in shown.items())]))
    raise typer.Exit(0 if is_healthy else 1)


def _check_sandbox(grader_options: opt.GraderOptions) -> dict[str, dict[str, Any]]:
    from jacrl.grading.sandbox_checks import check_sandbox_guards
    from jacrl.sandbox.detection import ISOLATIONS, choose_isolation, get_unavailable_reason
    from jacrl.tasks.prompt import TRACKS

    try:
        isolation = choose_isolation(grader_options.unconfined)
    except JacrlError as error:
        reasons = {name: get_unavailable_reason(name) for name in ISOLATIONS} if sys.platform == "linux" else {}
        return {"layers": reasons | {"error": str(error)}, "guards": {"confinement": False}}
    layers: dict[str, str] = {
        name: "in force" if name == isolation else get_unavailable_reason(name) or "available" for name in ISOLATIONS
    }
    layers |= {"seccomp": "off" if grader_options.unconfined else "in force", "resource limits": "in force"}
    toolchains = {}
    with grader_options.open_grader() as grader:
        for track in TRACKS:
            try:
                toolchains[track] = grader.toolchain(track)
            except JacrlError as error:
                toolchains[track] = f"unavailable: {error}"
        return {
            "toolchains": toolchains,
            "layers": layers,
            "guards": check_sandbox_guards(grader),
            "limits": vars(grader.limits),
        }


def _check_gpu(config_name: str | None, check_memory: bool) -> dict[str, str]:
    from jacrl.config.loader import read_config
    from jacrl.models.hardware import get_gpu_memory_gib

    if get_gpu_memory_gib() is None:
        return {"card": "none"}
    from jacrl.training.preflight import check_gpu

    config = read_config(config_name)
    try:
        return check_gpu(config, [config.model] if check_memory else [])
    except JacrlError as error:
        return {"error": str(error)}


def _estimate_config_memory(name: str | None, gpu_gib: float | None) -> dict[str, Any]:
    """Without a GPU, a config is planned for the card that its name gives, or else for 24 GiB."""
    import re

    from jacrl.config.loader import read_config
    from jacrl.config.schema import GRPO_MICRO_BATCH_SIZE
    from jacrl.models.hardware import get_gpu_memory_gib
    from jacrl.models.memory_estimate import estimate_memory
    from jacrl.tasks.token_limits import MIN_DEFAULT_LIMIT

    device_gib = get_gpu_memory_gib()
    config = read_config(name or (None if device_gib else "qwen3-30b-24gb"))
    named = re.search(r"(\d+)gb", name or "")
    plan = estimate_memory(
        config.model,
        gpu_gib or device_gib or float(named[1] if named else 24),
        config.quantization,
        dtype="bfloat16" if config.dtype == "auto" else config.dtype,
        lora=config.lora,
        prompt_tokens=config.grpo.max_prompt_length,
        completion_tokens=config.grpo.max_completion_length or MIN_DEFAULT_LIMIT,
        group=min(config.grpo.micro_batch_size or GRPO_MICRO_BATCH_SIZE, config.grpo.num_generations),
        rollouts=config.grpo.decode_batch_size or 1,
        decode_rows=config.eval.batch_size or 1,
    )
    return {"model": config.model, **plan.to_dict()}
