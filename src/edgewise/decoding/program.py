"""A 0/1 program on HiGHS, with one variable for each finite cell of an array of scores.

Only a core of promising variables goes to the solver. The duals of the linear relaxation price
the rest: if an answer scores `gap` below the relaxation, no variable whose reduced score is under
`-gap` can be part of a better one. So a labelled sentence of six million cells is solved, with
proof, on a few thousand.
"""

import threading
from collections.abc import Iterable
from typing import Any, NamedTuple

import highspy
import numpy as np

from edgewise.core.arrays import Array, Floats, Ints
from edgewise.decoding.budget import Budget
from edgewise.decoding.rows import Row

Status = highspy.HighsModelStatus

_CORE = 1500  # variables to start with, if there are many more
_INLINE = 20_000  # nonzeros of a relaxation that ends too soon to need interrupting
_TYPICAL = 64.0  # size of a scaled score: the solver's tolerances are absolute
_EPSILON = 1e-6  # in scaled scores
_NODES = 500  # of one integer solve without a time limit


class Solution(NamedTuple):
    """`used` has the shape of the scores, and is None if nothing was found.

    `complete` is false if a limit cut the solve short.
    """

    used: Array | None
    integral: bool
    complete: bool


class _SparseRow(NamedTuple):
    variables: Ints
    weights: Floats
    lower: float
    upper: float


class Program:
    """Maximises `scores` under the rows added so far.

    `counters` adds integer variables in `0..counter_limit` at these cells.
    """

    def __init__(
        self, scores: Floats, budget: Budget, counters: Any = None, counter_limit: int = 1
    ) -> None:
        self.budget = budget
        self._cells = np.flatnonzero(scores > -np.inf)
        self.variables = np.full(scores.shape, -1, np.int32)
        self.variables.flat[self._cells] = np.arange(len(self._cells))
        self._scores = scores.ravel()[self._cells]
        self._scale = _scale(self._scores)
        self._scores *= self._scale
        self.pivots = 0
        self._upper = np.ones(len(self._cells), np.float32)
        self._core: Ints = np.arange(len(self._cells))
        if counters is not None:
            self._upper[self.variables[counters]] = counter_limit
        elif len(self._cells) > 2 * _CORE:
            self._core = _largest(self._scores, max(_CORE, 6 * max(scores.shape)))
        self._rows: list[_SparseRow] = []
        self._relaxation = self._model(self._core)
        self._rows_passed = 0
        self._bound = np.inf

    def add(self, rows: Iterable[Row], within: Any = ...) -> None:
        """Add rows whose cells index the part `within` of the scores."""
        variables = self.variables[within]
        for row in rows:
            if self.budget.passed:  # Then nothing more will be solved.
                return
            self._rows.append(_sparse(row, variables))

    def resolves(self, total: float) -> bool:
        """Whether the solver's tolerances are fine enough beside an unscaled `total`."""
        return total == 0 or -total * self._scale >= 1 or self._scores.min() >= total * self._scale

    def value(self, used: Array) -> float:
        """The scaled score of a solution; -inf if it uses a cell that has no variable."""
        values = used.ravel()[self._cells]
        return float(self._scores @ values) if values.sum() == used.sum() else -np.inf

    def cannot_beat(self, value: float) -> bool:
        """Whether the last solve shows that the core holds nothing better than `value`."""
        return self._bound <= value + _EPSILON

    def relax(self) -> Solution:
        """Solve the linear relaxation on the core, from the last basis."""
        highs = self._relaxation
        self._pass_rows(highs, self._core, self._rows[self._rows_passed :])
        self._rows_passed = len(self._rows)
        # The simplex clock runs on from one solve to the next.
        highs.setOptionValue("time_limit", highs.getRunTime() + self.budget.left)
        (_run if highs.getNumNz() <= _INLINE else _run_interruptibly)(highs)
        return self._solution(highs, self._core, feasible=False)

    def branch(self, to_beat: float) -> Solution:
        """Solve in integers, on the part of the core that could score more than `to_beat`."""
        reduced = np.array(self._relaxation.getSolution().col_dual)
        columns = self._core[reduced >= to_beat - self._bound - _EPSILON]
        highs = self._model(columns)
        self._pass_rows(highs, columns, self._rows)
        integer = np.full(len(columns), highspy.HighsVarType.kInteger.value, np.uint8)
        highs.changeColsIntegrality(len(columns), np.arange(len(columns), dtype=np.int32), integer)
        highs.setOptionValue("presolve", "on")
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.setOptionValue("mip_abs_gap", 0.0)
        highs.setOptionValue("mip_heuristic_run_feasibility_jump", False)  # 10 ms at any size
        highs.setOptionValue("time_limit", self.budget.left)
        if not self.budget.timed:
            highs.setOptionValue("mip_max_nodes", _NODES)
        _run_interruptibly(highs)
        status = highs.getInfo().primal_solution_status
        return self._solution(highs, columns, status == highspy.kSolutionStatusFeasible)

    def widen(self, to_beat: float) -> bool:
        """Bring into the core variables that could help beat `to_beat`. False if none could."""
        if len(self._core) == len(self._cells):
            return False
        promise = self._scores.copy()
        threshold = -np.inf
        if self._relaxation.getModelStatus() == Status.kOptimal:
            for row, dual in zip(self._rows, self._relaxation.getSolution().row_dual, strict=True):
                if dual:
                    promise[row.variables] -= dual * row.weights
            threshold = min(to_beat - self._relaxation.getObjectiveValue(), 0.0) + _EPSILON
        promise[self._core] = -np.inf
        candidates = np.flatnonzero(promise > threshold)
        if len(candidates) == 0:
            return False
        entering = candidates[_largest(promise[candidates], len(self._core))]
        self._core = np.union1d(self._core, entering)
        self._relaxation = self._model(self._core)
        self._rows_passed = 0
        return True

    def _model(self, columns: Ints) -> highspy.Highs:
        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        highs.setOptionValue("presolve", "off")
        count = len(columns)
        highs.addVars(count, np.zeros(count), self._upper[columns].astype(np.float64))
        costs = self._scores[columns].astype(np.float64)
        highs.changeColsCost(count, np.arange(count, dtype=np.int32), costs)
        highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        return highs

    def _pass_rows(self, highs: highspy.Highs, columns: Ints, rows: list[_SparseRow]) -> None:
        if not rows:
            return
        variables, weights, lower, upper = zip(*rows, strict=True)
        column_of = np.full(len(self._cells), -1, np.int32)
        column_of[columns] = np.arange(len(columns))
        entries = column_of[np.concatenate(variables)]
        kept = np.flatnonzero(entries >= 0)
        starts = np.searchsorted(kept, np.cumsum([0, *map(len, variables[:-1])])).astype(np.int32)
        highs.addRows(
            len(rows),
            np.array(lower, np.float64),
            np.array(upper, np.float64),
            len(kept),
            starts,
            entries[kept],
            np.concatenate(weights)[kept],
        )

    def _solution(self, highs: highspy.Highs, columns: Ints, feasible: bool) -> Solution:
        status = highs.getModelStatus()
        self.pivots += max(highs.getInfo().simplex_iteration_count, 0)
        if status in (Status.kInfeasible, Status.kUnboundedOrInfeasible, Status.kModelEmpty):
            self._bound = -np.inf
            return Solution(None, integral=False, complete=True)
        complete = status == Status.kOptimal
        self._bound = highs.getObjectiveValue() if complete else np.inf
        if not (complete or feasible):
            return Solution(None, integral=False, complete=False)
        values = np.array(highs.getSolution().col_value)
        rounded = values.round()
        integral = feasible or bool(np.abs(values - rounded).max() < 1e-7)
        used = np.zeros(self.variables.shape)
        used.flat[self._cells[columns]] = rounded if integral else values
        return Solution(used, integral, complete)


def _scale(scores: Floats) -> float:
    """A factor that makes the contending scores of a typical size, whatever a few outliers are."""
    sizes = np.abs(scores[scores != 0])
    if len(sizes) == 0:
        return 1.0
    sample = sizes[:: len(sizes) // 10_000 + 1]
    small = np.partition(sample, len(sample) // 10)[len(sample) // 10]
    return float(2.0 ** np.floor(np.log2(min(_TYPICAL / small, 1e9 / sizes.max()))))


def _largest(values: Floats, count: int) -> Ints:
    """The positions of the `count` largest values, ascending."""
    if count >= len(values):
        return np.arange(len(values))
    return np.sort(np.argpartition(-values, count)[:count])


def _sparse(row: Row, variables: Ints) -> _SparseRow:
    found, weights = [np.empty(0, np.int32)], [np.empty(0)]
    for cells, weight in row.terms:
        selected = np.asarray(variables[cells])
        present = selected >= 0
        found.append(selected[present])
        weights.append(np.full(selected.shape, weight, np.float64)[present])
    joined, joined_weights = np.concatenate(found), np.concatenate(weights)
    if (joined[1:] <= joined[:-1]).any():  # HiGHS refuses a row that names a variable twice.
        joined, positions = np.unique(joined, return_inverse=True)
        joined_weights = np.bincount(positions, joined_weights).astype(np.float64)
    return _SparseRow(joined, joined_weights, row.at_least, row.at_most)


def _run(highs: highspy.Highs) -> None:
    if highs.run() == highspy.HighsStatus.kError:
        # Other code has started HiGHS with another number of threads: take its pool as it is.
        highs.setOptionValue("threads", 0)
        highs.run()


def _run_interruptibly(highs: highspy.Highs) -> None:
    """Solve on another thread, so that this one can hear Ctrl-C and pass it on."""
    cancelled = threading.Event()

    def poll(event: highspy.HighsCallbackEvent) -> None:
        if cancelled.is_set():
            event.interrupt()

    callbacks = (highs.cbSimplexInterrupt, highs.cbMipInterrupt)
    for callback in callbacks:
        callback.subscribe(poll)
    worker = threading.Thread(target=_run, args=(highs,), name="edgewise-highs")
    try:
        worker.start()
        while worker.is_alive():
            worker.join(0.1)
    finally:
        cancelled.set()
    for callback in callbacks:
        callback.unsubscribe(poll)
