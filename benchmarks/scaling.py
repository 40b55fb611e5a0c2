"""Time and peak memory of a command as the collection grows, and as jobs are added.

python -m benchmarks.scaling DATA/modern-recipes/train.jsonl.gz [--command check] [10000:1 ...]

Each run is RECIPES:JOBS. A file with too few recipes is gone through again; no result is cached.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

WARM_UP_RECIPES = 200


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # Of all processes together.
    megabytes: float  # At the peak of the largest one.


def endless_lines(source: Path) -> Iterator[bytes]:
    while True:
        with gzip.open(source) if source.suffix == ".gz" else source.open("rb") as file:
            yield from file


def measure(command: str, source: Path, recipes: int, jobs: int) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        collection, results = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        with collection.open("wb") as file:
            file.writelines(islice(endless_lines(source), recipes))
        arguments = [command, collection, "--format", "json", "--jobs", str(jobs), "-o", results]
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "edgewise", *arguments], stderr=subprocess.DEVNULL
        )
        *_, usage = os.wait4(process.pid, 0)  # This covers the workers that it waited for.
        seconds = time.perf_counter() - started
        with results.open("rb") as file:
            assert sum(1 for _ in file) == recipes
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="JSON Lines, gzipped or not")
    parser.add_argument("runs", nargs="*", default=["10000:1", "10000:2", "100000:1", "100000:2"])
    parser.add_argument("--command", default="check", choices=["check", "order", "events"])
    arguments = parser.parse_intermixed_args()
    measure(arguments.command, arguments.source, WARM_UP_RECIPES, 1)  # Compiles the kernels.
    print("| Recipes | Jobs | Seconds | CPU seconds | Peak MB a process |")
    print("|--:|--:|--:|--:|--:|")
    for run in arguments.runs:
        recipes, jobs = map(int, run.split(":"))
        seconds, cpu, peak = measure(arguments.command, arguments.source, recipes, jobs)
        row = f"| {recipes:,} | {jobs} | {seconds:.1f} | {cpu:.1f} | {peak:.0f} |"
        print(row, flush=True)


if __name__ == "__main__":
    main()
