"""Random combinations of the forms in which a model sends a correct answer."""

import json
import re
import textwrap

from jacrl.tasks.task import HOLE

FENCE = "```"


def wrap_in_fence(code, tag="jac", delimiter=FENCE):
    return f"{delimiter}{tag}\n{code}\n{delimiter}"


def prefix_lines(code, format_prefix):
    return "\n".join(format_prefix(line_number) + line for line_number, line in enumerate(code.split("\n"), 7))


def sample_shape(rng, task, enclosing_forms):
    """Return the refbody as statements, as its unit, its archetype or its file, optionally among elisions."""
    if task.track != "jac-hole":
        return rng.choice([task.refbody, f"// ...\n{task.refbody}\n...", f"...\n\n{task.refbody}"])
    shape = rng.choice([task.refbody, f"{{\n{task.refbody}\n}}", *enclosing_forms])
    elision = rng.choice(["...", "// ...", "# ...", "// ... rest unchanged ...", "…"])
    return rng.choice([shape, shape, f"{elision}\n{shape}\n{elision}", f"{shape}\n\n{elision}"])


def sample_encoding(rng, task, code):
    """Return ``code`` in a fence, in an edit format, in a tool call, or plain."""
    tag = "js" if task.track == "node" else "jac"
    added, removed = prefix_lines(code, lambda _: "+"), f"-    {HOLE}\n" * (task.track == "jac-hole")
    search = HOLE if task.track == "jac-hole" else ""
    call = json.dumps({"name": "write_file", "arguments": {"path": "answer.txt", "content": code}})
    return rng.choice(
        [
            wrap_in_fence(code, tag),
            wrap_in_fence(code, rng.choice(["", "python", "Jac"]), rng.choice(["````", "~~~"])),
            wrap_in_fence(f"The code:\n{wrap_in_fence(code, tag)}", "markdown", "````"),
            wrap_in_fence(wrap_in_fence(code, tag), "", "````"),
            wrap_in_fence(removed + added, "diff"),
            wrap_in_fence(f"--- a/main\n+++ b/main\n@@ -1 +1,9 @@\n{removed}{added}", rng.choice(["diff", tag])),
            wrap_in_fence(f"<<<<<<< SEARCH\n{search}\n=======\n{code}\n>>>>>>> REPLACE", tag),
            wrap_in_fence(prefix_lines(code, rng.choice(["{} | ", "{:>3}: ", "{}\t", "{}. "]).format), tag),
            f"<tool_call>\n{call}\n</tool_call>",
            f"<tool_call>\n<function=write>\n<parameter=content>\n{code}\n</parameter>\n</function>\n</tool_call>",
            code,
            f"<answer>\n{wrap_in_fence(code, tag)}\n</answer>",
        ]
    )


def build_wrong_answer(task):
    """Return a complete but incorrect answer."""
    if task.track == "jac-hole":
        return 'print("a draft");'
    return task.refbody + ('\nthrow new Error("draft");' if task.track == "node" else "\nglob draft = 1 / 0;")


def sample_context(rng, task, answer):
    """Return ``answer`` among prose and other blocks, optionally after reasoning."""
    wrong_block, line = wrap_in_fence(build_wrong_answer(task)), task.refbody.strip().split("\n")[0]
    snippet = wrap_in_fence(re.sub(r"\s*\{$", "", line) if task.track == "node" else textwrap.dedent(line))
    before = rng.choice(
        [
            "",
            "Sure! Here's the code:\n\n",
            f"It starts with this line:\n{snippet}\nNow all of it:\n",
            f"A first attempt:\n{wrong_block}\nCorrected:\n",
            f"{wrong_block}\nWait, that is wrong. Let me redo it.\n",
        ]
    )
    after = rng.choice(
        ["", "\n\nThat's all.", f"\nThe key line is:\n{snippet}", f"\nAlternatively:\n{wrong_block}", "<|im_end|>"]
    )
    opening, closing = rng.choice(
        [
            ("<think>\n", "\n</think>\n\n"),
            ("", " That's not it.</think>"),
            ("[THINK]", "[/THINK]"),
            ("<thinking>", "</thinking>\n"),
            ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
            ("◁think▷", "◁/think▷"),
        ]
    )
    reasoning = rng.choice(["", f"{opening}Let me try:\n{wrong_block}\nHmm.{closing}"])
    text = reasoning + before + answer + after
    return text.replace("\n", "\r\n") if rng.random() < 0.1 else text


def sample_answer(rng, task, enclosing_forms):
    return sample_context(rng, task, sample_encoding(rng, task, sample_shape(rng, task, enclosing_forms)))
