"""Decode the TSPLIB instances and compare with their published optima.

python -m benchmarks.tsplib DATA/tsplib
"""

import argparse
import time
from pathlib import Path

import numpy as np

from edgewise.decoding import best_path

OPTIMA = {
    "br17": 39,
    "ftv33": 1286,
    "ftv35": 1473,
    "ftv44": 1613,
    "ftv55": 1608,
    "ftv70": 1950,
    "ft53": 6905,
    "ry48p": 14422,
    "p43": 5620,
    "kro124p": 36230,
    "ESC07": 2125,
    "ESC12": 1675,
    "ESC25": 1681,
    "br17.10": 55,
}


def read_costs(path):
    body = path.read_text().split("EDGE_WEIGHT_SECTION")[1].replace("EOF", "")
    numbers = np.array(body.split(), float)
    size = int(len(numbers) ** 0.5)
    return numbers[-size * size :].reshape(size, size)  # A SOP matrix starts with its size.


def solve(path, **options):
    costs = read_costs(path)
    if path.suffix == ".atsp":  # A tour is a path that starts and finishes at node 0.
        ends = {"start_scores": -costs[0, 1:], "finish_scores": -costs[1:, 0]}
        return best_path(-costs[1:, 1:], **ends, **options)
    before = np.argwhere(costs.T == -1).tolist()
    return best_path(-costs, first=0, last=len(costs) - 1, before=before, **options)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", default="auto")
    parser.add_argument("--time-limit", type=float, default=60)
    arguments = parser.parse_args()
    files = {path.stem: path for path in arguments.folder.iterdir()}
    for name in ("br17", "br17.10", "ESC25"):  # Load the kernels and the solver.
        solve(files[name], time_limit=1)

    print("| Instance | Published | Found | Proved | Seconds |\n|---|--:|--:|---|--:|")
    for name, optimum in OPTIMA.items():
        start = time.process_time()
        answer = solve(files[name], method=arguments.method, time_limit=arguments.time_limit)
        seconds = time.process_time() - start
        proved = "yes" if answer.optimal else "no"
        print(
            f"| {name} | {optimum} | {-answer.score:.0f} | {proved} | {seconds:.4f} |", flush=True
        )


if __name__ == "__main__":
    main()
