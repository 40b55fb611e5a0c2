"""Raw recipe text to trees, beside spaCy's small English model, on one core each.

    python -m benchmarks.parser_speed DATA [--spacy PATH]

Both get the same steps, after a warm-up on others. The best of three runs counts, each on steps
of its own, so that no cache has seen them. Words are counted between spaces for both.
"""

import argparse
import time
from itertools import islice
from pathlib import Path

import spacy
from threadpoolctl import threadpool_limits

import edgewise
from edgewise.parsing.evaluation import count_violations

RUNS = 3
RECIPES_A_RUN = 250


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--spacy", default="en_core_web_sm")
    options.add_argument("--parser", help="default: the bundled one")
    arguments = options.parse_args()
    parser = edgewise.load_parser(arguments.parser)
    peer = spacy.load(arguments.spacy, exclude=["ner"])
    systems = {
        "edgewise": lambda steps: parser.parse("\n\n".join(steps)),
        f"spaCy {spacy.__version__}": lambda steps: list(peer.pipe(steps)),
    }

    recipes = edgewise.read(arguments.data / "modern-recipes" / "dev.jsonl.gz")
    speeds = {name: [] for name in systems}
    for _ in range(1 + RUNS):
        steps = [step for recipe in islice(recipes, RECIPES_A_RUN) for step in recipe.steps]
        words = sum(len(step.split()) for step in steps)
        for name, parse in systems.items():
            with threadpool_limits(1):
                started = time.perf_counter()
                parse(steps)
                speeds[name].append(words / (time.perf_counter() - started))
    ours, theirs = (max(runs[1:]) for runs in speeds.values())
    for name, speed in zip(systems, (ours, theirs), strict=True):
        print(f"{name}: {speed:,.0f} words a second")
    print(f"ratio: {ours / theirs:.2f}")

    words = [word for step in steps for word in parser.tokenize(step)[0].words][:400]
    long = edgewise.Sentence(tuple(word._replace(id=id) for id, word in enumerate(words, 1)))
    started = time.perf_counter()
    (tree,) = parser.parse(long)
    print(
        f"{len(tree)} words as one sentence: {time.perf_counter() - started:.2f} s, "
        f"{count_violations(tree, parser.rulebook())} violations, optimal: {tree.optimal}"
    )


if __name__ == "__main__":
    main()
