"""Reproduce the event-ordering paper's tables, and write them beside its figures, in Markdown.

python -m benchmarks.reproduce DATA [--cache build/reproduce] [--events FOLDER] [--parts ...]

Whatever is finished is kept in the cache, so a second run carries on where the first stopped.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.reproduce import archive
from benchmarks.reproduce.experiments import Experiments
from benchmarks.reproduce.tables import PARTS
from edgewise.cli.terminal import reporting
from edgewise.core.errors import EdgewiseError


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds mealmaster/")
    parser.add_argument("--cache", type=Path, default=Path("build/reproduce"))
    parser.add_argument(
        "--events",
        type=Path,
        help="a folder with mealmaster-{train,dev,test}.jsonl from `edgewise events --format "
        "json`, to use in place of the raw files",
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args(argv)
    with reporting():
        if arguments.events:
            events = archive.given_events(arguments.events)
        else:
            events = archive.extracted_events(arguments.data / "mealmaster", arguments.cache)
        experiments = Experiments(events, arguments.cache)
        for part in arguments.parts:
            print("\n".join(PARTS[part](experiments)), end="\n\n", flush=True)


if __name__ == "__main__":
    try:
        main()
    except EdgewiseError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("stopped; the same command carries on from here", file=sys.stderr)
        sys.exit(130)
