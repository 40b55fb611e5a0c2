"""How often `check` speaks of untouched recipes, and how often it names a step that was moved.

python -m benchmarks.checking DATA [--split dev] [--model FILE] [--unit sentence]
"""

import argparse
import random
import warnings
from dataclasses import replace
from pathlib import Path

import edgewise
from edgewise.api.models import load_orderer
from edgewise.core.errors import EdgewiseWarning
from edgewise.core.procedure import Procedure
from edgewise.ordering.defaults import CHECK_CONFIDENCE
from edgewise.ordering.units import units_of

THRESHOLDS = sorted({0.5, 0.7, 0.8, 0.9, 0.95, 0.99, CHECK_CONFIDENCE})


def with_one_moved(recipe, rng):
    """The recipe with a step moved two places or more; where that stands, and where it stood."""
    places = range(len(recipe.steps))
    source, target = rng.choice([(a, b) for a in places for b in places if abs(a - b) >= 2])
    steps = list(recipe.steps)
    steps.insert(target, steps.pop(source))
    return replace(recipe, steps=tuple(steps)), target, source


def report(orderer, recipes):
    rng = random.Random(0)
    alarms, named, mended = [], [], []
    for recipe in recipes:
        damaged, culprit, home = with_one_moved(recipe, rng)
        # The first finding at any threshold is the first at the lowest, if it is sure enough.
        alarms += orderer.check(recipe, min_confidence=THRESHOLDS[0]).findings[:1]
        for finding in orderer.check(damaged, min_confidence=THRESHOLDS[0]).findings[:1]:
            if finding.step == culprit:
                named.append(finding)
                if finding.move_to == home:
                    mended.append(finding)
    print("confidence  untouched flagged  moved step named  and put back")
    for threshold in THRESHOLDS:
        flagged, found, fixed = (
            sum(finding.confidence >= threshold for finding in group) / len(recipes)
            for group in (alarms, named, mended)
        )
        print(f"{threshold:10.2f}  {flagged:17.1%}  {found:16.1%}  {fixed:12.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model")
    parser.add_argument("--unit", choices=["step", "sentence"], default="step")
    options = parser.parse_args()
    warnings.simplefilter("ignore", EdgewiseWarning)
    recipes = [
        Procedure(steps, recipe.title, ingredients=recipe.ingredients)
        for recipe in edgewise.read(options.data / "modern-recipes" / f"{options.split}.jsonl.gz")
        if len(steps := tuple(unit.text for unit in units_of(recipe, options.unit))) >= 4
    ]
    orderer = load_orderer(options.model)
    print(f"{len(recipes):,} recipes of 4 or more {options.unit}s")
    report(orderer, recipes)
    print("\nThe same without title or ingredients")
    report(orderer, [Procedure(recipe.steps) for recipe in recipes])


if __name__ == "__main__":
    main()
