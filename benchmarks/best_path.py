"""Time `best_path` beside CP-SAT and Gurobi, on the score matrices of an edge-factored model.

python -m benchmarks.best_path MODEL DEV [--sample 1000]

All run on one thread, and times are the processor's. Ours is that of the whole call. The peers'
is that in the solver alone, without building the program, and stops at their time limit.
"""

import argparse
import random
import time
from dataclasses import replace

import numpy as np

import edgewise
from benchmarks import path_peers
from edgewise.decoding import best_path

TOLERANCE = 1e-4  # CP-SAT rounds each score to a millionth.


def score_matrices(model, recipes):
    """As `order --unit event` would decode them: with the events scrambled."""
    for recipe in model.prepare(recipes, "event"):
        units, parts = model.judge_sections(replace(recipe, sections=()), "event")
        if len(units) >= 2:
            yield parts[0].judgement.scores


def ours(scores):
    start = time.process_time()
    answer = best_path(scores.adjacency, start_scores=scores.start, finish_scores=scores.finish)
    return answer, time.process_time() - start


def race(sample, time_limit):
    peers = {"CP-SAT, circuit": path_peers.cp_sat, "Gurobi, Appendix A": path_peers.gurobi}
    times = {name: [] for name in peers}
    own_results = list(map(ours, sample))
    unproved = dict.fromkeys(peers, 0)
    for scores, (answer, seconds) in zip(sample, own_results, strict=True):
        ring = np.block([[np.zeros(1), scores.start], [scores.finish[:, None], scores.adjacency]])
        for name, peer in peers.items():
            if peer is path_peers.gurobi and len(scores.start) > path_peers.GUROBI_MOST_EVENTS:
                continue
            order, peer_seconds = peer(ring, time_limit)
            times[name].append((seconds, peer_seconds))
            unproved[name] += order is None
            if order is not None and abs(scores.total(order) - answer.score) > TOLERANCE:
                raise SystemExit(f"{name} scores {scores.total(order)}, and we {answer.score}")
        if not answer.optimal:
            raise SystemExit("best_path proved nothing")
    for name, pairs in times.items():
        own, theirs = np.array(pairs).T
        show("best_path", own, len(own))
        show(name, theirs, len(theirs) - unproved[name], f"{theirs.sum() / own.sum():,.0f}")


def show(name, seconds, proved, ratio=""):
    figures = [seconds.sum(), *np.percentile(seconds, [50, 99, 100])]
    cells = [name, f"{len(seconds):,}", f"{proved:,}", *(f"{1e3 * s:,.3f}" for s in figures), ratio]
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", help="from `edgewise train orderer --method global-prc`")
    parser.add_argument("dev", help="recipes, with or without their events")
    parser.add_argument("--sample", type=int, default=1000)
    parser.add_argument("--time-limit", type=float, default=5, help="for the peers, in seconds")
    arguments = parser.parse_args()
    matrices = list(score_matrices(edgewise.load(arguments.model), edgewise.read(arguments.dev)))
    ours(matrices[0])  # Load the kernels.

    print("| Solver | Matrices | Proved | Total, ms | Median | 99th percentile | Worst | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    answers, seconds = zip(*map(ours, matrices), strict=True)
    in_time = sum(a.optimal and s <= 1 for a, s in zip(answers, seconds, strict=True))
    show("best_path, all of dev, proved within 1 s", np.array(seconds), in_time)
    race(random.Random(0).sample(matrices, arguments.sample), arguments.time_limit)


if __name__ == "__main__":
    main()
