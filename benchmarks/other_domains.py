"""Train the neural orderer on lab protocols, anew and from the bundled model, and score both.

python -m benchmarks.other_domains DATA [--split dev] [--keep FOLDER]
"""

import argparse
from pathlib import Path

import edgewise
from benchmarks.ordering_accuracy import show


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--keep", type=Path, help="keep the models here, and use any already there")
    options = parser.parse_args()
    training, dev, scored = (
        list(edgewise.read(options.data / "lab-protocols" / f"{split}.jsonl.gz"))
        for split in ("train", "dev", options.split)
    )
    for name, start in (("adapted", None), ("scratch", "scratch")):
        path = options.keep / f"lab-{name}" if options.keep else None
        if path and path.exists():
            orderer = edgewise.load(path)
        else:
            orderer = edgewise.train_orderer(training, method="neural", dev=dev, start_from=start)
            if path:
                orderer.save(path)
        evaluation = edgewise.evaluate_orderer(scored, model=orderer, seen=training, intervals=True)
        show(f"{name}, seen", evaluation.seen)
        show(f"{name}, unseen", evaluation.unseen)
        print(
            "  95% interval of acc2_macro: {:.1f} to {:.1f}".format(
                *evaluation.unseen.intervals["acc2_macro"]
            )
        )


if __name__ == "__main__":
    main()
