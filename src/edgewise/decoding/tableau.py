"""A dual simplex on a dense tableau, for linear programs that take microseconds.

It minimises. Each row of the tableau gives a basic variable as a sum over the nonbasic ones, which
sit at a bound, and row 0 is the objective. Variables are numbered: the columns of the program,
then its objective, then the value of each row that is added. Adding a row or moving a bound leaves
the basis dual feasible, so `optimise` goes on from where it was.
"""

from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel

FEASIBLE = 1e-7
_PIVOT = 1e-7
_ZERO = 1e-11

# The rows of `Tableau.variables`, and the entries of `Tableau.counts`.
VALUE, LOWER, UPPER = range(3)
ROWS, WORK = range(2)


class Tableau(NamedTuple):
    cells: Floats
    variables: Floats
    basic: Ints  # the variable of each row
    nonbasic: Ints  # the variable of each column
    freedom: Floats  # of each column: 1 if it can rise, -1 if it can fall, 0 if it is fixed
    counts: Ints  # the rows in use, and the work left


@kernel
def new_tableau(costs: Floats, uppers: Floats, max_rows: int, work: int) -> Tableau:
    """A program without rows, over variables from 0 to `uppers` whose costs are not negative."""
    columns = len(costs)
    tableau = Tableau(
        np.empty((max_rows, columns)),
        np.full((3, columns + max_rows), 0.0),
        np.full(max_rows, columns),
        np.full(columns, 0),
        np.full(columns, 1.0),
        np.full(2, 1),
    )
    tableau.counts[WORK] = work
    for column in range(columns):
        tableau.cells[0, column] = costs[column]
        tableau.variables[UPPER, column] = uppers[column]
        tableau.nonbasic[column] = column
    return tableau


@kernel
def add_row(tableau: Tableau, members: Floats, lower: float, upper: float) -> bool:
    """Bound the sum of the variables where `members` is 1. False if there is no room."""
    cells, variables, basic, nonbasic, _, counts = tableau
    columns, row = len(nonbasic), counts[ROWS]
    if row < len(basic):
        basic[row] = columns + row
        counts[ROWS] += 1
    else:  # Take the place of an inequality that no longer binds.
        row = _slack_row(variables, basic)
        if row == 0:
            return False
    total = 0.0
    for column in range(columns):
        cells[row, column] = members[nonbasic[column]] if nonbasic[column] < columns else 0.0
        total += members[column] * variables[VALUE, column]
    for other in range(1, counts[ROWS]):
        if basic[other] < columns and members[basic[other]]:
            counts[WORK] -= columns
            for column in range(columns):
                cells[row, column] += cells[other, column]
    variables[VALUE, basic[row]] = total
    variables[LOWER, basic[row]], variables[UPPER, basic[row]] = lower, upper
    return True


@kernel
def _slack_row(variables: Floats, basic: Ints) -> int:
    slackest, most = 0, FEASIBLE
    for row in range(1, len(basic)):
        slack = variables[VALUE, basic[row]] - variables[LOWER, basic[row]]
        if variables[UPPER, basic[row]] == np.inf and slack > most:
            slackest, most = row, slack
    return slackest


@kernel
def set_bounds(tableau: Tableau, variable: int, lower: float, upper: float) -> None:
    cells, variables, _, nonbasic, freedom, _ = tableau
    variables[LOWER, variable], variables[UPPER, variable] = lower, upper
    for column in range(len(nonbasic)):
        if nonbasic[column] == variable:
            rests_low = cells[0, column] >= 0
            freedom[column] = 0.0 if lower == upper else 1.0 if rests_low else -1.0
            _move(tableau, column, (lower if rests_low else upper) - variables[VALUE, variable])


@kernel
def optimise(tableau: Tableau, cutoff: float) -> bool:
    """Pivot to the optimum. False if there is none below `cutoff`, or the work runs out."""
    cells, variables, basic, nonbasic, freedom, counts = tableau
    while variables[VALUE, basic[0]] < cutoff and counts[WORK] > 0:
        row, shortfall = _most_infeasible(variables, basic, counts[ROWS])
        if row == 0:
            return True
        column = _entering(cells, freedom, row, 1.0 if shortfall > 0 else -1.0)
        if column < 0:
            return False
        _move(tableau, column, shortfall / cells[row, column])
        counts[WORK] -= _pivot(cells, counts[ROWS], row, column)
        leaving = basic[row]
        basic[row], nonbasic[column] = nonbasic[column], leaving
        fixed = variables[LOWER, leaving] == variables[UPPER, leaving]
        freedom[column] = 0.0 if fixed else 1.0 if shortfall > 0 else -1.0
    return False


@kernel
def _most_infeasible(variables: Floats, basic: Ints, rows: int) -> tuple[int, float]:
    """The row furthest outside its bounds, or 0, and the change that would bring it in."""
    worst, shortfall = 0, FEASIBLE
    for row in range(1, rows):
        variable = basic[row]
        value = variables[VALUE, variable]
        change = min(max(value, variables[LOWER, variable]), variables[UPPER, variable]) - value
        if abs(change) > abs(shortfall):
            worst, shortfall = row, change
    return worst, shortfall


@kernel
def _entering(cells: Floats, freedom: Floats, row: int, direction: float) -> int:
    """The column that moves the row in `direction` at the least cost a unit, or -1."""
    best, least, steepest = -1, np.inf, 0.0
    for column in range(len(freedom)):
        slope = cells[row, column] * freedom[column] * direction
        if slope > _PIVOT:
            ratio = max(cells[0, column] * freedom[column], 0.0) / slope
            if ratio < least or (ratio == least and slope > steepest):
                best, least, steepest = column, ratio, slope
    return best


@kernel
def _move(tableau: Tableau, column: int, change: float) -> None:
    cells, variables, basic, nonbasic, _, counts = tableau
    variables[VALUE, nonbasic[column]] += change
    for row in range(counts[ROWS]):
        variables[VALUE, basic[row]] += cells[row, column] * change


@kernel
def _pivot(cells: Floats, rows: int, row: int, column: int) -> int:
    """Solve `row` for `column` and substitute it in the other rows. Returns the work done."""
    columns = cells.shape[1]
    scale = -1.0 / cells[row, column]
    cells[row, column] = -1.0
    for other in range(columns):
        cells[row, other] *= scale
    work = 4 * columns + 16 * rows
    for target in range(rows):
        factor = cells[target, column]
        if target != row and factor != 0:
            cells[target, column] = 0.0
            if abs(factor) > _ZERO or target == 0:
                work += columns
                for other in range(columns):
                    cells[target, other] += factor * cells[row, other]
    return int(work)
