"""Train the bundled classifier of temporal connectives on GUM, and score it.

    python -m benchmarks.connectives DATA [-o MODEL]

The trees are those of the bundled parser, as they will be in use. Without -o, the bundled
classifier is only scored.
"""

import argparse
from pathlib import Path

import edgewise
from edgewise.extraction.connectives import ConnectiveClassifier, labelled_connectives
from edgewise.extraction.verbs import Tree
from edgewise.learning.modelfile import BUNDLED, ModelFile

CARD = {
    "training_data": "The PDTB labels of UD English-GUM r2.16, train (GDTB, Liu et al. 2024)",
    "settings": {"seed": 0},
}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("-o", "--output", type=Path)
    options.add_argument("--split", action="append", dest="splits")
    arguments = options.parse_args()

    def parsed(split: str) -> edgewise.Parse:
        path = arguments.data / "treebanks" / "English-GUM" / f"{split}.conllu.gz"
        return edgewise.parse(edgewise.read_treebank(path))

    if arguments.output:
        model = ConnectiveClassifier.train(parsed("train"), card=CARD)
        model.save(arguments.output)
    else:
        model = ConnectiveClassifier.from_file(ModelFile.load(BUNDLED / "connectives.safetensors"))
    for split in arguments.splits or ("dev", "test"):
        right = found = labelled = 0
        for sentence in parsed(split):
            ours, theirs = set(model.find(Tree(sentence))), set(labelled_connectives(sentence))
            right += len(ours & theirs)
            found += len(ours)
            labelled += len(theirs)
        print(
            f"{split}: {labelled} temporal connectives; precision {100 * right / found:.1f}, "
            f"recall {100 * right / labelled:.1f}, F1 {200 * right / (found + labelled):.1f}"
        )


if __name__ == "__main__":
    main()
