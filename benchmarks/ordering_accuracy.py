"""How well an orderer does on recipes: by unit, by length, and in its probabilities.

python -m benchmarks.ordering_accuracy DATA [--split dev] [--model FILE] [--parts steps events ...]
"""

import argparse
import warnings
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

import edgewise
from edgewise.api.models import load_orderer
from edgewise.core.errors import EdgewiseWarning
from edgewise.ordering.duplicates import are_seen
from edgewise.ordering.evaluation import evaluate, trials
from edgewise.ordering.units import units_of

LENGTHS = [(2, 2), (3, 3), (4, 4), (5, 6), (7, 9), (10, 14), (15, 999)]
CALIBRATION_RECIPES = 1500
BINS = [0.5, 0.65, 0.75, 0.85, 0.95, 0.99, 1.0001]


class Benchmark:
    def __init__(self, data, split, orderer, extracted):
        self.data, self.split, self.orderer, self.extracted = data, split, orderer, extracted
        self.modern = list(edgewise.read(data / "modern-recipes" / f"{split}.jsonl.gz"))

    def steps(self):
        results = self.by_length("step")
        show("3 or more steps", evaluate(results, min_units=3).all)
        seen = are_seen(self.modern, training_recipes(self.data))
        show("  unseen", evaluate(results, seen=seen, min_units=3).unseen)
        bare = (replace(one, title=None, ingredients=()) for one in self.modern)
        show("  no title or ingredients", evaluate(trials(self.orderer, bare), min_units=3).all)

    def sentences(self):
        show("all", evaluate(self.by_length("sentence")).all)

    def events(self):
        recipes = list(edgewise.read(self.extracted or self.data / "mealmaster" / self.split))
        seen = are_seen(recipes, training_recipes(self.data))
        results = []
        for name, is_seen in (("unseen", False), ("seen", True)):
            chosen = [one for one, flag in zip(recipes, seen, strict=True) if flag == is_seen]
            group = list(trials(self.orderer, chosen, unit="event"))
            show(name, evaluate(group).all)
            results += group
        show("all", evaluate(results).all)

    def calibration(self):
        for unit in ("step", "sentence", "event"):
            beliefs = []
            for recipe in self.orderer.prepare(self.modern[:CALIBRATION_RECIPES], unit):
                units, parts = self.orderer.judge_sections(recipe, unit)
                for indexes, judgement in parts:
                    beliefs += [
                        judgement.beliefs.before[(a, b) if indexes[a] < indexes[b] else (b, a)]
                        for a, b in combinations(range(len(indexes)), 2)
                        if units[indexes[a]].text != units[indexes[b]].text
                    ]
            show_reliability(unit, beliefs)
        show_reliability("ask", list(self.asked()))

    def asked(self):
        """The probability that `ask` gives to the written order of two sentences of a recipe."""
        rng = np.random.default_rng(0)
        for recipe in self.modern:
            texts = list(dict.fromkeys(unit.text for unit in units_of(recipe, "sentence")))
            if len(texts) >= 2:
                one, other = (texts[k] for k in sorted(rng.choice(len(texts), 2, replace=False)))
                answer = self.orderer.ask(one, other)
                yield answer.probability if answer.first == one else 1 - answer.probability

    def by_length(self, unit):
        results = list(trials(self.orderer, self.modern, unit=unit))
        for least, most in LENGTHS:
            if chosen := [trial for trial in results if least <= len(trial.ranks) <= most]:
                show(f"{least} to {most} {unit}s", evaluate(chosen).all)
        return results


@cache
def training_recipes(data):
    paths = (data / "modern-recipes" / "train.jsonl.gz", data / "mealmaster" / "train")
    return [recipe for path in paths for recipe in edgewise.read(path)]


def show(name, figures):
    columns = ("mean_units", "acc2_micro", "acc2_macro", "acc3", "acc4", "exact")
    values = ((column, getattr(figures, column)) for column in columns)
    cells = "  ".join(f"{column} {value:.1f}" for column, value in values if value is not None)
    print(f"{name:26} {figures.procedures:6,}  {cells}  tau {figures.tau:.3f}", flush=True)


def show_reliability(name, beliefs):
    """`beliefs` are the probabilities that were given to the true order of each pair."""
    beliefs = np.array(beliefs)
    claimed, right = np.maximum(beliefs, 1 - beliefs), beliefs > 0.5
    bins = [(low <= claimed) & (claimed < high) for low, high in pairwise(BINS)]
    cells = [f"{claimed[b].mean():.1%} -> {right[b].mean():.1%}" for b in bins if b.any()]
    print(f"{name:9} {len(beliefs):,} pairs, {right.mean():.1%} right:", ", ".join(cells))


def main():
    parts = ["steps", "sentences", "events", "calibration"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--events", help="the Meal-Master split with its events, to save parsing")
    options = parser.parse_args()
    warnings.simplefilter("ignore", EdgewiseWarning)
    benchmark = Benchmark(options.data, options.split, load_orderer(options.model), options.events)
    for part in options.parts:
        print(f"\n{part}")
        getattr(benchmark, part)()


if __name__ == "__main__":
    main()
