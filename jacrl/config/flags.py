"""Command-line flags: one for each setting, on top of a config file."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from jacrl.config.loader import (
    choose_default_config,
    explain_unknown_setting,
    iterate_setting_fields,
    list_shipped_configs,
    merge_settings,
    read_config,
)
from jacrl.config.schema import RunConfig, Stage
from jacrl.errors import JacrlError
from jacrl.io.yaml import parse_yaml

_LIST_SETTINGS = ("rungs", "conditions", "models", "seeds", "report_to", "callbacks", "reward.extra")
_MAPPING_SETTINGS = ("sft.trl", "grpo.trl", "more_models", "reward.weights")
_ALIASES = {"seeds": "seed", "as_json": "json"}
_DESCRIPTIONS = {
    None: "Run the ladder: models x rungs x conditions, with evals and a report.",
    "sft": "Train a LoRA adapter on the refbodies of one rung.",
    "grpo": "Train with GRPO on one rung, from its SFT adapter or from the base.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise JacrlError(f"{message}; see --help")


def load_config(argv: Sequence[str], stage: Stage | None = None) -> tuple[RunConfig, str]:
    """Return the config that ``argv`` requests, and a description of its file. Flags of ``stage`` need no prefix."""
    namespace, unknown = _build_parser(argv, stage).parse_known_args(argv)
    if unknown:
        raise JacrlError(_explain_unknown_argument(unknown[0], stage))
    flags, overrides = vars(namespace), dict[str, Any]()
    source = flags.pop("config", None)
    for name, value in flags.items():
        overrides = merge_settings(overrides, _build_override(name, value))
    return read_config(source, overrides), source or "{} ({})".format(*choose_default_config())


def _build_parser(argv: Sequence[str], stage: Stage | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=f"jacrl {stage or 'ladder'}",
        usage="%(prog)s [--config YAML] [--SETTING VALUE ...]",
        description=f"{_DESCRIPTIONS[stage]} The same command again resumes.",
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
    )
    parser.add_argument("--config", help=f"A YAML file, or one of {', '.join(list_shipped_configs())}.", metavar="YAML")
    for name, field in iterate_setting_fields():
        if not _is_used_by(name, stage):
            continue
        spellings = _list_spellings(name, stage)
        options: dict[str, Any] = {"metavar": "X"}
        if name in _MAPPING_SETTINGS:
            options = {"metavar": "NAME=X", "nargs": "+"}
            for flag in {word.partition("=")[0] for word in argv}:  # --SETTING.NAME X sets one key
                for key in {flag.removeprefix(f"{spelling}.") for spelling in spellings} - {flag}:
                    parser.add_argument(flag, dest=f"{name}.{key}", help=argparse.SUPPRESS)
        elif name in _LIST_SETTINGS:
            options["nargs"] = "*"
        elif field.annotation is bool:
            options = {"metavar": "BOOL", "nargs": "?", "const": "true"}
        parser.add_argument(*spellings, dest=name, help=field.description, **options)
    return parser


def _is_used_by(name: str, stage: Stage | None) -> bool:
    """Return whether the recipe reads the setting ``name``. A flag that it would ignore is refused."""
    if stage is None:
        return name not in ("rung", "evaluate", "grpo.start", "grpo.unseen")
    if stage == "sft" and name == "sft_run":
        return False
    return name not in ("rungs", "conditions") and not name.startswith("grpo." if stage == "sft" else "sft.")


def _list_spellings(name: str, stage: Stage | None) -> list[str]:
    names = [name.removeprefix(f"{stage}."), name, _ALIASES.get(name, name)]
    if stage is None and name == "rungs":
        names.append("rung")
    dashed = [] if name in _MAPPING_SETTINGS else [spelling.replace("_", "-") for spelling in names]
    return [f"--{spelling}" for spelling in dict.fromkeys([*names, *dashed])]


def _build_override(name: str, text: str | list[str]) -> dict[str, Any]:
    """Return the flag ``name`` with its argument as a nested mapping."""
    value: Any
    if name in _MAPPING_SETTINGS:  # NAME=X pairs, or one YAML mapping
        pairs = (word.replace("=", ": ", 1) for word in text)
        value = parse_yaml(text[0] if text[0].startswith("{") else "\n".join(pairs), f"--{name}")
    elif isinstance(text, list):
        value = [item for word in text for item in word.split(",") if item]
    elif ".trl." in name:
        value = parse_yaml(text, f"--{name}")
    else:
        value = None if text == "null" else text
    for part in reversed(name.split(".")):
        value = {part: value}
    return dict(value)


def _explain_unknown_argument(word: str, stage: Stage | None) -> str:
    if not word.startswith("--"):
        return f"unexpected argument {word!r}; settings are given as --name value"
    name = word[2:].partition("=")[0].replace("-", "_")
    if name in dict(iterate_setting_fields()):
        return f"--{name} has no effect on `jacrl {stage or 'ladder'}`; see --help"
    return explain_unknown_setting(f"{stage}.{name}" if stage and "." not in name else name, prefix="--")
