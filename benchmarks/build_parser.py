"""Rebuild the bundled parser from English-EWT and the training recipes.

python -m benchmarks.build_parser DATA -o MODEL
"""

import argparse
import warnings
from dataclasses import replace
from pathlib import Path

import edgewise
from edgewise.cli import terminal
from edgewise.parsing.adaptation.self_training import Adaptation, adapt

SOURCES = {
    "treebank": "UD English-EWT r2.16, train (Silveira et al. 2014; CC BY-SA 4.0)",
    "unlabelled": "the train splits of the ffts.com Meal-Master archive and dpapathanasiou/recipes",
}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("-o", "--output", type=Path, required=True)
    arguments = options.parse_args()
    data = arguments.data
    treebank = list(edgewise.read_treebank(data / "treebanks" / "English-EWT" / "train.conllu.gz"))
    recipes = [data / "mealmaster" / "train", data / "modern-recipes" / "train.jsonl.gz"]
    with warnings.catch_warnings(action="ignore", category=edgewise.EdgewiseWarning):
        steps = [step for recipe in edgewise.read(recipes) for step in recipe.steps]
    with terminal.reporting():
        parser = adapt(treebank, steps, Adaptation())
    card = {**parser.card, "training_data": SOURCES | parser.card["training_data"]}
    replace(parser, card=card).save(arguments.output)


if __name__ == "__main__":
    main()
