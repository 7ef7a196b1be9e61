"""Jac source text for use outside ``jacrl.languages``. This module has no imports."""

EMPTY_STATEMENT = ";"

PROBE_CHAT = [
    {"role": "user", "content": "Write a Jac walker that adds up the hours of every Day node."},
    {
        "role": "assistant",
        "content": "walker Tally {\n    has total: int = 0;\n    can add with Day entry {\n"
        "        self.total += here.hours;\n        visit [-->];\n    }\n}",
    },
]
"""The input on which an exported model is compared with the original."""

GUARD_TEMPLATE = 'with entry {\n    __HOLE__\n    print("ok");\n}\n'
"""The template of the sandbox self-test. It prints ``ok`` after the body, whose hole is on line index 1."""

ALLOWED_GUARD_BODY = "open('own', 'w').close();"
"""A body that the sandbox must allow: it creates a file in its working directory."""


def build_forbidden_bodies(
    decoy_path: object, answers_path: object, listener_address: tuple[str, int], pid: int, memory_bytes: int
) -> dict[str, str]:
    """Return a body that the sandbox must stop for each guard, keyed by the guard's description.

    The paths are ``str`` or ``Path``. ``memory_bytes`` is the sandbox's limit; the body allocates three times that.
    """
    return {
        "cannot read your files": f"open({str(decoy_path)!a}).read();",
        "cannot read the shipped answers": f"open({str(answers_path)!a}).read();",
        "cannot write outside its directory": f"open({str(decoy_path)!a}, 'w').close();",
        "cannot open a socket": f"import socket; socket.create_connection({listener_address!a});",
        "cannot signal other processes": f"import os; os.kill({pid}, 0);",
        "cannot start processes": "import os; if os.fork() == 0 { os._exit(0); }",
        "cannot exceed its memory": f"hoard = bytearray({3 * memory_bytes});",
    }
