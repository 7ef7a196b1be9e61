"""YAML parsing with scientific notation, duplicate key detection and one-line errors."""

import re
from collections.abc import Hashable
from typing import Any

import yaml

from jacrl.errors import JacrlError


class _Loader(yaml.CSafeLoader):
    """Parses ``1e-4`` as a float, and rejects a duplicate key, of which PyYAML would keep the last value."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen_keys = set()
        for key, _ in node.value:
            if str(key.value) in seen_keys:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is set twice", problem_mark=key.start_mark)
            seen_keys.add(str(key.value))
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+$"), "-+0123456789")


def parse_yaml(text: str, source_name: str) -> Any:
    """Parse ``text``. Error messages start with ``source_name``."""
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line_count = len(text.splitlines())  # libyaml reports the end of the text as one line past the last
        line_suffix = f":{min(error.problem_mark.line + 1, line_count)}" if error.problem_mark else ""
        raise JacrlError(f"{source_name}{line_suffix}: not valid YAML ({error.problem})") from None
    except yaml.YAMLError as error:
        raise JacrlError(f"{source_name}: not valid YAML ({' '.join(str(error).split())})") from None
