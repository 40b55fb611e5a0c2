"""The predicted order and the precedence graph, against the flow graphs of Yamakata et al. 2020.

python -m benchmarks.flow_graph DATA [--model FILE]

A pair is two of the cook's actions that a path of flow edges joins. It counts when the two fall in
different units: sentences, or events whose verb is the action's first word.
"""

import argparse
import ast
import gzip
import warnings
from collections import Counter
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from edgewise.api.models import load_orderer
from edgewise.core.errors import EdgewiseWarning
from edgewise.core.procedure import Procedure
from edgewise.ordering.graph import implied_pairs
from edgewise.ordering.results import Precedence


class FlowGraph(NamedTuple):
    """Actions are named by their offsets in the procedure's one step."""

    procedure: Procedure
    actions: list[int]
    pairs: set[tuple[int, int]]


def read_graphs(folder):
    for path in sorted(folder.glob("*.conllu*")):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for block in content.decode().strip().split("\n\n"):
            yield graph_of([line.split("\t") for line in block.strip().splitlines()])


def graph_of(rows):
    text, offsets, actions, edges = "", {}, [], []
    for number, word, _, _, tag, _, head, _, more, *_ in rows:
        text += "" if word in ".,;:!)" or text.endswith("(") or not text else " "
        offsets[int(number)] = len(text)
        text += word
        if tag == "B-Ac":
            actions.append(offsets[int(number)])
        heads = [
            int(head),
            *(other for other, _ in ([] if more == "_" else ast.literal_eval(more))),
        ]
        edges += [(int(number), other) for other in heads if other]
    joined = implied_pairs(Precedence(offsets[a], offsets[b], 1) for a, b in edges)
    pairs = {(a, b) for a, b in joined if a in actions and b in actions}
    return FlowGraph(Procedure((text,)), actions, pairs)


def tally(orderer, graph, unit, min_confidence):
    ordering = orderer.order(graph.procedure, unit=unit, min_confidence=min_confidence)
    home = {
        action: index
        for index, one in enumerate(ordering.units)
        for action in graph.actions
        if one.start <= action < one.end
    }
    apart = {
        (a, b)
        for one, other in combinations(home, 2)
        if home[one] != home[other]
        for a, b in ((one, other), (other, one))
    }
    gold = graph.pairs & apart
    implied = implied_pairs(ordering.precedences)
    claimed = {(a, b) for a, b in apart if (home[a], home[b]) in implied}
    position = ordering.order.index
    return Counter(
        pairs=len(graph.pairs),
        gold=len(gold),
        apart=len(apart) // 2,
        written=sum(a < b for a, b in gold),
        predicted=sum(position(home[a]) < position(home[b]) for a, b in gold),
        claimed=len(claimed),
        found=len(claimed & gold),
        reversed=sum((b, a) in gold for a, b in claimed),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    options = parser.parse_args()
    warnings.simplefilter("ignore", EdgewiseWarning)
    orderer = load_orderer(options.model)
    graphs = list(read_graphs(options.data / "gold" / "flow-graph"))
    for unit in ("sentence", "event"):
        prepared = orderer.prepare((graph.procedure for graph in graphs), unit)
        graphs = [g._replace(procedure=one) for g, one in zip(graphs, prepared, strict=True)]
        for confidence in (0.8, 0.9, 0.99):
            sums = sum((tally(orderer, graph, unit, confidence) for graph in graphs), Counter())
            gold, claimed = sums["gold"], sums["claimed"]
            print(
                f"{unit}s, {len(graphs)} recipes, {gold:,} of {sums['pairs']:,} pairs "
                f"({gold / sums['apart']:.1%} of all two actions are joined); right way round: "
                f"written {sums['written'] / gold:.1%}, predicted {sums['predicted'] / gold:.1%}; "
                f"graph at {confidence}: precision {sums['found'] / claimed:.1%}, "
                f"recall {sums['found'] / gold:.1%}, reversed {sums['reversed'] / claimed:.1%}"
            )


if __name__ == "__main__":
    main()
