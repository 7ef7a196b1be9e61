"""Run the named benchmark and print its results."""

import argparse
import importlib
import json
import pkgutil
import sys
from pathlib import Path

from jacrl.errors import JacrlError

names = [
    module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if not module.name.startswith("_")
]
if len(sys.argv) < 2 or sys.argv[1] not in names:
    sys.exit(f"usage: scripts/bench {{{','.join(names)}}} [--json] [--help]")
benchmark = importlib.import_module(f"benchmarks.{sys.argv[1]}")
parser = argparse.ArgumentParser(prog=f"scripts/bench {sys.argv[1]}", description=benchmark.__doc__)
parser.add_argument("--json", action="store_true", help="print the results as one line of JSON")
benchmark.add_arguments(parser)
args = parser.parse_args(sys.argv[2:])
try:
    print(json.dumps(benchmark.run(args), indent=None if args.json else 2))
except JacrlError as error:
    sys.exit(f"error: {error}")
