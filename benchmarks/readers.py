"""How well and how fast the readers read real files.

python -m benchmarks.readers DATA                 saved pages against their expected steps; speed
python -m benchmarks.readers DATA --sample SEED   100 Meal-Master recipes, to be judged by eye
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path

from edgewise import InputError, Procedure, read_records
from edgewise.formats.files import open_documents

SAMPLE_SIZE = 100
LONGEST_RECIPE_LINES = 400


def compare_pages(folder: Path) -> None:
    pages = sorted(folder.glob("*.html.gz"))
    differing = []
    for page in pages:
        expected = json.loads(page.with_name(page.name[:-7] + "expected.json").read_bytes())
        found = [getattr(record, "steps", None) for record in read_records(page)]
        if found != [tuple(" ".join(step.split()) for step in expected["steps"])]:
            differing.append(page.name)
    same = len(pages) - len(differing)
    print(
        f"pages with exactly the expected steps: {same} of {len(pages)} ({same / len(pages):.1%})"
    )
    print("the others:", *differing)


def time_steps(folder: Path) -> None:
    command = [sys.executable, "-m", "edgewise", "steps", str(folder), "--format", "json"]
    started = time.perf_counter()
    run = subprocess.run(command, capture_output=True, check=False)
    seconds, records = time.perf_counter() - started, run.stdout.count(b"\n")
    cpu_seconds = os.times().children_user + os.times().children_system
    print(f"edgewise steps: {records:,} records in {seconds:.1f} s ({cpu_seconds:.1f} s of CPU)")
    print(*run.stderr.decode().splitlines()[-1:])


def show_sample(folder: Path, seed: int) -> None:
    """Each recipe's text, with `|` before a step and `[-...-]` around what was left out."""
    records = list(read_records(folder))
    by_file: dict[str, list[Procedure | InputError]] = defaultdict(list)
    for record in random.Random(seed).sample(records, SAMPLE_SIZE):
        by_file[record.source.path].append(record)
    for path, chosen in sorted(by_file.items()):
        for document in open_documents([path]):
            lines = list(document.lines())
        for record in chosen:
            body = islice(lines, record.source.line, record.source.line + LONGEST_RECIPE_LINES)
            print(f"{record.source}\n  {marked_up(record, words_of(body))}")


def words_of(lines) -> list[str]:
    """The words up to the end of the recipe."""
    words = []
    for line in lines:
        if line.strip() in ("MMMMM", "-----") or "Meal-Master (tm)" in line:
            break
        words += line.split()
    return words


def marked_up(record: Procedure | InputError, written: list[str]) -> str:
    read = [word for step in getattr(record, "steps", ()) for word in ("|", *step.split())]
    changes = SequenceMatcher(None, written, read, autojunk=False).get_opcodes()
    pieces = []
    for change, start, end, read_start, read_end in changes:
        if change != "equal" and start < end:
            pieces.append(f"[-{' '.join(written[start:end])}-]")
        pieces += read[read_start:read_end]
    return " ".join(pieces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds formats/html and mealmaster")
    parser.add_argument("--sample", type=int, metavar="SEED")
    arguments = parser.parse_args()
    if arguments.sample is None:
        compare_pages(arguments.data / "formats" / "html")
        time_steps(arguments.data / "mealmaster")
    else:
        show_sample(arguments.data / "mealmaster" / "test", arguments.sample)


if __name__ == "__main__":
    main()
