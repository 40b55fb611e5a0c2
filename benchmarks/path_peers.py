"""The best path by general solvers, on one thread. Node 0 of `ring` is the start and the finish.

Each returns the order, or None if it proved nothing in time, and the seconds in the solver alone.
"""

import time
from functools import cache
from itertools import permutations

import gurobipy
from gurobipy import GRB
from ortools.sat.python import cp_model

GUROBI_MOST_EVENTS = 43  # The free licence takes 2,000 variables: n^2 + n edges and n + 2 numbers.
_RESOLUTION = 1e6  # CP-SAT needs whole numbers.


def cp_sat(ring, time_limit):
    """OR-Tools CP-SAT with its circuit constraint."""
    model = cp_model.CpModel()
    uses = {edge: model.new_bool_var("") for edge in permutations(range(len(ring)), 2)}
    model.add_circuit([(*edge, used) for edge, used in uses.items()])
    gains = (ring * _RESOLUTION).round().astype(int).tolist()
    model.maximize(
        cp_model.LinearExpr.weighted_sum([*uses.values()], [gains[i][j] for i, j in uses])
    )
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = time_limit
    start = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - start
    if status != cp_model.OPTIMAL:
        return None, seconds
    return _walk(edge for edge, used in uses.items() if solver.boolean_value(used)), seconds


def gurobi(ring, time_limit):
    """Gurobi on the event-ordering paper's Appendix A. The finish is a node of its own there."""
    finish = len(ring)
    nodes = finish + 1
    gains = {(i, j or finish): ring[i, j] for i, j in permutations(range(finish), 2)}
    with gurobipy.Model(env=_gurobi_environment()) as model:
        uses = model.addVars(gains, obj=gains, vtype=GRB.BINARY)
        place = model.addVars(nodes, vtype=GRB.INTEGER)
        model.addConstrs(uses.sum(node, "*") == 1 for node in range(finish))
        model.addConstrs(uses.sum("*", node) == 1 for node in range(1, nodes))
        model.addConstrs(place[i] - place[j] + nodes * uses[i, j] <= nodes - 1 for i, j in gains)
        model.ModelSense = GRB.MAXIMIZE
        model.Params.TimeLimit = time_limit
        model.update()
        start = time.process_time()
        model.optimize()
        seconds = time.process_time() - start
        if model.Status != GRB.OPTIMAL:
            return None, seconds
        return _walk((i, j % finish) for (i, j), used in uses.items() if used.X > 0.5), seconds


@cache
def _gurobi_environment():
    return gurobipy.Env(params={"OutputFlag": 0, "Threads": 1, "MIPGap": 0})


def _walk(edges):
    following, order, node = dict(edges), [], 0
    while node := following[node]:
        order.append(node - 1)
    return order
