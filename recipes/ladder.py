"""Train and evaluate every rung and condition, then write the report.

    accelerate launch recipes/ladder.py [--config YAML] [--rungs N ...] [--output_dir DIR]

The same command again resumes. See docs/ladder.md.
"""

import sys

from jacrl.io.errors import exit_on_error
from jacrl.ladder.plan import plan_ladder
from jacrl.ladder.runner import run_ladder
from jacrl.runs.inputs import parse_config

if __name__ == "__main__":
    with exit_on_error():
        run_ladder(plan_ladder(parse_config(sys.argv[1:])))
