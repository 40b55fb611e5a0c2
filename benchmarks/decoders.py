"""What each decoder costs by size, on normally distributed scores.

python -m benchmarks.decoders
"""

import time

import numpy as np

from edgewise.decoding import AtMostOnce, best_order, best_path, best_tree, k_best_paths

LABELS = 40


def labelled(rng, size):
    return rng.normal(size=(size + 1, size + 1, LABELS))


def square(rng, size):
    return rng.normal(size=(size, size))


ONCE_EACH = [AtMostOnce([label]) for label in range(4)]
CASES = {
    "`best_path`": (square, best_path, (10, 30, 100)),
    "`best_path`, ILP": (square, lambda s: best_path(s, method="ilp"), (10, 30, 100)),
    "`k_best_paths`, k = 10": (square, lambda s: k_best_paths(s, k=10)[-1], (10, 30)),
    "`best_order`": (square, lambda s: best_order(s, s.T), (8, 16, 30, 100)),
    "`best_tree`": (square, best_tree, (10, 30, 100)),
    f"`best_tree`, {LABELS} labels": (labelled, best_tree, (10, 30, 100)),
    f"`best_tree`, {LABELS} labels, ILP": (
        labelled,
        lambda s: best_tree(s, constraints=ONCE_EACH, method="ilp"),
        (10, 30, 100),
    ),
}


def main():
    print("| Call | Median milliseconds, at n units |\n|---|---|")
    for name, (draw, decode, sizes) in CASES.items():
        cells = []
        for size in sizes:
            rng, seconds = np.random.default_rng(size), []
            for _ in range(15):
                scores = draw(rng, size)
                start = time.process_time()
                decode(scores)
                seconds.append(time.process_time() - start)
            cells.append(f"{float(f'{1e3 * np.median(seconds):.2g}'):g} at {size}")
        print(f"| {name} | {', '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
