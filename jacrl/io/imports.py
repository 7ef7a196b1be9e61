"""Import a user's functions and classes by name, and describe them so that a change can be detected."""

import ast
import functools
import hashlib
import importlib
import inspect
import sys
import textwrap
from pathlib import Path
from typing import Any

from jacrl.errors import JacrlError


def import_callable(specifier: str, setting: str) -> Any:
    """Return the callable that ``MODULE:NAME`` or ``FILE.py:NAME`` names. The working directory is searched too."""
    module_name, _, attribute = specifier.rpartition(":")
    if not module_name or not attribute:
        raise JacrlError(f"{setting} = {specifier!r}: expected MODULE:NAME, such as my_rewards:length_penalty")
    directory = Path.cwd()
    if module_name.endswith(".py"):
        path = Path(module_name).expanduser().resolve()
        directory, module_name = path.parent, path.stem
    if str(directory) not in sys.path:
        sys.path.append(str(directory))
    importlib.invalidate_caches()
    try:
        value = functools.reduce(getattr, attribute.split("."), importlib.import_module(module_name))
    except Exception as error:
        raise JacrlError(f"{setting} = {specifier!r}: cannot be imported ({type(error).__name__}: {error})") from error
    if not callable(value):
        raise JacrlError(f"{setting} = {specifier!r}: expected a function or class, not {type(value).__name__}")
    return value


def describe_callable(value: Any) -> str:
    """Return ``NAME#DIGEST`` for a function, class or callable object.

    The digest covers its source without comments and layout, and the plain values that parameterize it: defaults,
    closure variables, upper-case globals, arguments of a ``partial`` and public attributes of an object.
    """
    parameters: dict[str, Any] = {}
    while isinstance(value, functools.partial):
        parameters |= {**{f"argument {index}": item for index, item in enumerate(value.args)}, **value.keywords}
        value = value.func
    state: dict[str, Any] = {}  # lists and dicts among these may be accumulators, so they are left out
    if inspect.isfunction(value) or inspect.ismethod(value):
        closure = inspect.getclosurevars(inspect.unwrap(value))
        parameters |= {name: item for name, item in closure.globals.items() if name.isupper()}
        parameters |= {f"default {name}": item.default for name, item in inspect.signature(value).parameters.items()}
        state = {**closure.nonlocals, **getattr(getattr(value, "__self__", None), "__dict__", {})}
    elif not inspect.isclass(value):
        state = getattr(value, "__dict__", {})
        value = value if inspect.isbuiltin(value) else type(value)
    parameters |= {name: item for name, item in state.items() if name[0] != "_" and not isinstance(item, list | dict)}
    constants = sorted((name, repr(item)) for name, item in parameters.items() if _is_constant(item))
    digest = hashlib.sha256(repr((_read_code(value), constants)).encode()).hexdigest()[:8]
    return f"{value.__name__}#{digest}"


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple | list | dict):
        return all(map(_is_constant, value.items() if isinstance(value, dict) else value))
    return isinstance(value, str | int | float | None)


def _read_code(value: Any) -> str:
    """Return the normalized source of ``value``, or its bytecode where no source can be parsed, as for a lambda."""
    if value.__name__ != "<lambda>":
        try:
            return ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(value))))
        except (OSError, TypeError, SyntaxError):
            pass
    code = getattr(value, "__code__", None)
    return repr((code.co_code, code.co_names, list(filter(_is_constant, code.co_consts)))) if code else ""
