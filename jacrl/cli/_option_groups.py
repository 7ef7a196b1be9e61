"""Let a Typer command take a dataclass of options as one parameter."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any


def expand_option_groups(function: Callable[..., None]) -> Callable[..., None]:
    """Replace each parameter whose default is a dataclass instance with one option for each of its fields."""
    parameters = inspect.signature(function).parameters.values()
    groups: dict[str, Any] = {
        parameter.name: parameter.default for parameter in parameters if dataclasses.is_dataclass(parameter.default)
    }

    @functools.wraps(function)
    def call_with_groups(**options: Any) -> None:
        for name, defaults in groups.items():
            values = {field.name: options.pop(field.name) for field in dataclasses.fields(defaults)}
            options[name] = dataclasses.replace(defaults, **values)
        function(**options)

    expanded = [
        member
        for parameter in parameters
        for member in (_list_members(parameter) if parameter.name in groups else [parameter])
    ]
    call_with_groups.__signature__ = inspect.Signature(expanded)  # type: ignore[attr-defined]
    call_with_groups.__annotations__ = {parameter.name: parameter.annotation for parameter in expanded}
    return call_with_groups


def _list_members(group: inspect.Parameter) -> list[inspect.Parameter]:
    return [
        group.replace(name=field.name, annotation=field.type, default=getattr(group.default, field.name))
        for field in dataclasses.fields(group.default)
    ]
