"""How much of each kind of text gets the warning that it is unlike the training data.

python -m benchmarks.unfamiliar_text DATA [--split dev] [--model FILE]
"""

import argparse
import warnings
from pathlib import Path

import edgewise
from edgewise.api.models import load_orderer
from edgewise.core.errors import EdgewiseWarning
from edgewise.ordering.units import units_of

LANGUAGES = ["English-EWT", "Dutch-LassySmall", "Portuguese-Bosque", "Turkish-IMST", "Chinese-GSD"]


def corpora(data, split):
    """Each kind of text, as lists of sentences. Treebanks are cut into runs of six."""
    for name, path in [
        ("modern recipes", data / "modern-recipes" / f"{split}.jsonl.gz"),
        ("Meal-Master", data / "mealmaster" / split),
        ("lab protocols", data / "lab-protocols" / f"{split}.jsonl.gz"),
    ]:
        yield name, [[u.text for u in units_of(one, "sentence")] for one in edgewise.read(path)]
    for language in LANGUAGES:
        (path,) = (data / "treebanks" / language).glob(f"*{split}.conllu*")
        texts = [step for document in edgewise.read(path) for step in document.steps]
        yield language, [texts[start : start + 6] for start in range(0, len(texts), 6)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model")
    options = parser.parse_args()
    warnings.simplefilter("ignore", EdgewiseWarning)
    orderer = load_orderer(options.model)
    print(f"{'':18} texts   whole  first two sentences")
    for name, texts in corpora(options.data, options.split):
        whole = sum(not orderer.is_familiar(text) for text in texts) / len(texts)
        short = sum(not orderer.is_familiar(text[:2]) for text in texts) / len(texts)
        print(f"{name:18}{len(texts):6,}  {whole:6.1%}  {short:6.1%}")


if __name__ == "__main__":
    main()
