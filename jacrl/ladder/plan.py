"""Plan a ladder: models x seeds x rungs x conditions, and a base eval for each model."""

from collections.abc import Sequence

from jacrl.config.schema import RunConfig
from jacrl.errors import JacrlError
from jacrl.runs import inputs
from jacrl.runs.cell import AFTER_SFT, Cell
from jacrl.runs.directory import SHARED_CONDITIONS
from jacrl.runs.plan import Plan, Planner, require_sft_adapter


def plan_ladder(config: RunConfig) -> Plan:
    planner = Planner(config, config.models or list(config.named_models), evaluate=True)
    conditions = set(config.conditions)
    if conditions.intersection(AFTER_SFT):
        conditions.add("sft")
    if planner.sft_run:
        conditions -= set(SHARED_CONDITIONS)
    sizes = {rung: len(planner.tasks.rung(rung)) for rung in _select_rungs(planner)}
    cells = [
        planner.build_cell(model, condition, seed, rung, size)
        for rung, size in sizes.items()
        for model in planner.models
        for seed in config.seeds
        for condition in conditions - {"base"}
        if condition != "sft_grpo_unseen" or size < len(planner.train_tasks)  # a full rung leaves no task unseen
    ]
    if planner.sft_run and not cells:
        raise JacrlError("with sft_run a ladder trains only GRPO cells, and these conditions and rungs have none")
    for cell in cells if planner.sft_run else ():
        require_sft_adapter(cell)
    cells += [Cell(planner.run.path, model) for model in planner.models if "base" in conditions]
    reward_funcs = inputs.build_reward_funcs(config, planner.train_tasks)
    return planner.build_plan(cells, reward_funcs, largest_rung=max(sizes.values()))


def _select_rungs(planner: Planner) -> Sequence[str]:
    """Drop the default rungs that a small task set lacks. Rungs that were requested must exist."""
    rungs, task_count = planner.config.rungs, len(planner.train_tasks)
    if "rungs" in planner.config.model_fields_set:
        return rungs
    if absent := [rung for rung in rungs if rung != "all" and int(rung) >= task_count]:
        planner.notices.append(f"leaving out rung {', '.join(absent)}: 'all' is {task_count} training tasks")
    return [rung for rung in rungs if rung not in absent]
