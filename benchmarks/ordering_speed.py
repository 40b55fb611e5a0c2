"""Recipes a second through the whole command: start, read, order or check, and write JSON.

python -m benchmarks.ordering_speed DATA [--recipes 10000] [--jobs 2]
"""

import argparse
import gzip
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path


def seconds(command, source, jobs):
    arguments = [command, source, "--format", "json", "--jobs", str(jobs), "-o", f"{source}.out"]
    started = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "edgewise", *arguments], capture_output=True)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--recipes", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    with gzip.open(options.data / "modern-recipes" / "train.jsonl.gz") as file:
        lines = list(islice(file, options.recipes))
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few.jsonl"), Path(folder, "many.jsonl")
        few.write_bytes(b"".join(lines[:50]))
        many.write_bytes(b"".join(lines))
        for command in ("order", "check"):
            seconds(command, few, 1)  # Compiles the kernels, if they are not yet.
            rate = len(lines) / seconds(command, many, options.jobs)
            print(f"{command}: {rate:,.0f} recipes a second, {options.jobs} jobs")


if __name__ == "__main__":
    main()
