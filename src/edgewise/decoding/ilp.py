"""Incremental integer linear programming (Riedel, Çakıcı and Meza-Ruiz 2006).

Solve without the exponential families of rows, add the rows that the solution breaks, and solve
again. Each round tries the linear relaxation first: it restarts from the last basis, and its
solution is usually integral already.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from edgewise.core.arrays import Array, Floats
from edgewise.decoding.budget import Budget
from edgewise.decoding.rows import Constraint, Row, broken_rows

if TYPE_CHECKING:
    from edgewise.decoding.program import Program

Answer = TypeVar("Answer")

# The work allowed when there is no time limit.
_ROUNDS = 500
_PIVOTS = 50_000


class Formulation(ABC, Generic[Answer]):
    """A kind of structure as a 0/1 program: one variable for each finite cell of `scores`.

    The scores are shifted so that none is positive.
    """

    scores: Floats
    public: Any = ...  # the part of `scores` that the rows of a `Constraint` index
    counters: Any = None  # cells that count up to the number of nodes, instead of being 0 or 1

    @abstractmethod
    def first_rows(self) -> Iterable[Row]:
        """The few rows that every round needs."""

    @abstractmethod
    def structural_rows(self, used: Array, integral: bool) -> list[Row]:
        """Rows that `used` breaks. An integral solution that breaks none is well formed."""

    @abstractmethod
    def answer(self, used: Array) -> Answer:
        """Read a well-formed solution."""

    @abstractmethod
    def used(self, answer: Answer) -> Array:
        """The inverse of `answer`."""

    def guess(self, used: Array) -> Answer | None:
        """A well-formed answer near a solution that is not, to have in hand at the limit."""
        return None


@dataclass
class Outcome(Generic[Answer]):
    """`proved` says that `best` is optimal or, if it is None, that there is no answer."""

    best: Answer | None
    proved: bool = False
    rounds: int = 0
    fired: set[int] = field(default_factory=set)


def solve(
    formulation: Formulation[Answer],
    constraints: Sequence[Constraint[Answer]],
    budget: Budget,
    incumbent: Answer | None = None,
) -> Outcome[Answer]:
    """The best answer that meets `constraints`. `incumbent` is one that is known to."""
    if budget.passed:
        return Outcome(incumbent)
    outcome = Outcome(incumbent)
    while True:
        program = _Loop(formulation, constraints, budget, outcome).run()
        if not outcome.proved or outcome.best is None:
            return outcome
        # Huge penalties drown the other scores. None below the best total can matter: drop them.
        total = formulation.scores[formulation.used(outcome.best) == 1].sum()
        if program.resolves(total):
            return outcome
        formulation.scores[formulation.scores < total] = -np.inf
        outcome.proved = False


class _Loop(Generic[Answer]):
    def __init__(
        self,
        formulation: Formulation[Answer],
        constraints: Sequence[Constraint[Answer]],
        budget: Budget,
        outcome: Outcome[Answer],
    ) -> None:
        from edgewise.decoding.program import Program  # Most calls never need the solver.

        scores = formulation.scores
        self.formulation = formulation
        self.constraints = constraints
        self.budget = budget
        self.program = Program(scores, budget, formulation.counters, scores.shape[-1])
        self.outcome = outcome
        self.to_beat = -np.inf

    def run(self) -> "Program":
        program, outcome = self.program, self.outcome
        if outcome.best is not None:
            self.offer(outcome.best)
        program.add(self.formulation.first_rows())
        branching = False
        while not self.exhausted():
            outcome.rounds += 1
            used, integral, complete = (
                program.branch(self.to_beat) if branching else program.relax()
            )
            cut = used is not None and self.cut_off(used, integral)
            if not complete:
                break
            settled = program.cannot_beat(self.to_beat) or (integral and not cut)
            if settled and not cut and not program.widen(self.to_beat):
                outcome.proved = True
                break
            branching = not (settled or cut)
        return program

    def exhausted(self) -> bool:
        if self.budget.timed:
            return self.budget.passed
        return (
            max(self.outcome.rounds / _ROUNDS, self.program.pivots / _PIVOTS) >= self.budget.effort
        )

    def cut_off(self, used: Array, integral: bool) -> bool:
        """Learn from a solution. True if rows were added that rule it out."""
        formulation, program = self.formulation, self.program
        if program.cannot_beat(self.to_beat):
            return False
        rows = formulation.structural_rows(used, integral)
        well_formed = integral and not rows
        answer = formulation.answer(used) if well_formed else formulation.guess(used)
        broken = [] if answer is None else self.offer(answer)
        if program.cannot_beat(self.to_beat):
            return False
        program.add(rows)
        if well_formed:
            program.add(broken, formulation.public)
        return bool(broken if well_formed else rows)

    def offer(self, answer: Answer) -> list[Row]:
        """Keep `answer` if it is the best so far that breaks no rows; return those it breaks."""
        used = self.formulation.used(answer)
        broken = broken_rows(self.constraints, answer, used[self.formulation.public])
        self.outcome.fired.update(broken)
        if not broken and (value := self.program.value(used)) > self.to_beat:
            self.outcome.best, self.to_beat = answer, value
        return [row for rows in broken.values() for row in rows]


def cycles(parents: Sequence[int]) -> list[list[int]]:
    """The cycles of a graph in which node `k` points at `parents[k]`, or nowhere if that is -1."""
    walked_from = [-1] * len(parents)
    found = []
    for origin in range(len(parents)):
        walk, node = [], origin
        while node >= 0 and walked_from[node] < 0:
            walked_from[node] = origin
            walk.append(node)
            node = parents[node]
        if node >= 0 and walked_from[node] == origin:
            found.append(sorted(walk[walk.index(node) :]))
    return found


def no_cycle_among(nodes: Sequence[int]) -> Row:
    """Fewer edges inside a set than it has nodes."""
    members = np.array(nodes)
    return Row((members[:, None], members), at_most=len(nodes) - 1)
