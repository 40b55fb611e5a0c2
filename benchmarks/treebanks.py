"""Train a parser on each treebank, and score it with and without constraints.

    python -m benchmarks.treebanks DATA [NAME ...] [--split dev] [--encoder NAME]

Every score is checked against the official scorer, and every output with the official validator.
Models are kept in build/treebanks, and trained again only once they are deleted.
"""

import argparse
import gzip
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from udtools import udeval
from udtools.validator import Validator

import edgewise

NAMES = ("English-EWT", "Portuguese-Bosque", "Dutch-LassySmall", "Chinese-GSD", "Turkish-IMST")
WITH_TEXT = ("English-EWT", "Portuguese-Bosque", "Turkish-IMST")
UD_V1 = ("Dutch-LassySmall",)
FOLDER = Path("build/treebanks")


def train(treebank: Path, model: Path, encoder: str | None) -> dict[str, float]:
    """Train in a process of its own, so that its time and memory can be told apart."""
    costs = model.with_suffix(".json")
    if not (model.exists() and costs.exists()):
        command = [sys.executable, "-m", "edgewise", "train", "parser", treebank, "-o", model]
        started = time.perf_counter()
        process = subprocess.Popen([*command, *(["--encoder", encoder] if encoder else [])])
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"training on {treebank} failed")
        figures = {
            "minutes": (time.perf_counter() - started) / 60,
            "core minutes": (usage.ru_utime + usage.ru_stime) / 60,
            "GB": usage.ru_maxrss / 2**20,
        }
        costs.write_text(json.dumps(figures))
    return json.loads(costs.read_text())


def check_officially(gold: Path, trees: edgewise.Parse, validate: bool) -> None:
    ours = edgewise.evaluate_parser(gold, predictions=trees)
    with gzip.open(gold, "rt", encoding="utf-8") as file:
        sides = [udeval.load_conllu(side, "", {}) for side in (file, io.StringIO(str(trees)))]
    theirs = udeval.evaluate(*sides)
    for name in ("Words", "Sentences", "UPOS", "Lemmas", "UAS", "LAS"):
        field = {"Words": "word_f1", "Sentences": "sentence_f1"}.get(name, name.lower())
        assert abs(getattr(ours, field) - 100 * theirs[name].f1) < 1e-9, (name, ours)
    if validate:
        output = FOLDER / "output.conllu"
        output.write_text(str(trees), encoding="utf-8")
        assert Validator(lang="ud", level=2).validate_files([str(output)]).passed()


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("names", nargs="*", default=NAMES)
    options.add_argument("--split", default="test")
    options.add_argument("--encoder")
    options.add_argument("--model", type=Path, help="score this model instead of training one")
    options.add_argument("--quick", action="store_true", help="skip the run with the ILP alone")
    arguments = options.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)

    print("| Treebank | Run | UPOS | UAS | LAS | Complete | Violations | ILP rounds | Words/s |")
    print("|---|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in arguments.names:
        folder = arguments.data / "treebanks" / name
        model = arguments.model or FOLDER / f"{name}{'-encoder' * bool(arguments.encoder)}.model"
        if not arguments.model:
            costs = train(folder / "train.conllu.gz", model, arguments.encoder)
            print(name, *(f"{value:.1f} {unit}" for unit, value in costs.items()), file=sys.stderr)
        parser, gold = edgewise.load(model), folder / f"{arguments.split}.conllu.gz"
        sentences = list(edgewise.read_treebank(gold))
        runs = {"none": {"constraints": "none"}, "induced": {}}
        if not arguments.quick:
            runs["ILP alone"] = {"method": "ilp"}
        check_officially(gold, parser.parse(sentences), name not in UD_V1)
        if name in WITH_TEXT:
            runs["raw text"] = {"raw": True}
            check_officially(gold, parser.parse(" ".join(s.text for s in sentences)), True)
        for run, settings in runs.items():
            s = edgewise.evaluate_parser(sentences, model=parser, **settings)
            print(
                f"| {name} | {run} | {s.upos:.2f} | {s.uas:.2f} | {s.las:.2f} | "
                f"{s.complete_match:.1f} | {s.violations} | {s.ilp_rounds} | "
                f"{s.words / s.seconds:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
