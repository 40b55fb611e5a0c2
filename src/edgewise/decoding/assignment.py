"""The assignment relaxation of a tour: each node gets a successor, but there may be many cycles."""

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel


@kernel
def assign(edges: Floats, successor: Ints, losses: Floats, work: int) -> int:
    """Fill `successor` with the best assignment, by shortest augmenting paths in O(n^3).

    `losses` gets the reduced costs: any assignment scores the optimum less the sum of its losses.
    Returns the work left, which is 0 if it ran out and -1 if there is no assignment.
    """
    size = len(edges)
    price = np.full(size, -np.inf)  # of each node as a successor
    predecessor = np.full(size, -1)
    bidder = np.full(size, -1)
    for node in range(size):
        successor[node] = -1
        for other in range(size):
            if edges[node, other] > price[other]:
                price[other], bidder[other] = edges[node, other], node
    for other in range(size):
        if bidder[other] < 0:
            return -1
        if successor[bidder[other]] < 0:
            successor[bidder[other]], predecessor[other] = other, bidder[other]

    distance, queue = np.empty(size), np.empty(size, np.int64)
    for node in range(size):
        if successor[node] < 0:
            scanned = _augment(edges, price, successor, predecessor, node, distance, bidder, queue)
            work -= 4 * scanned * size
            if scanned == 0 or work <= 0:
                return 0 if scanned else -1

    for node in range(size):
        profit = edges[node, successor[node]] - price[successor[node]]
        for other in range(size):
            losses[node, other] = max(profit - (edges[node, other] - price[other]), 0.0)
    return max(work, 0)


@kernel
def _augment(
    edges: Floats,
    price: Floats,
    successor: Ints,
    predecessor: Ints,
    origin: int,
    distance: Floats,
    reached_from: Ints,
    queue: Ints,
) -> int:
    """Find `origin` a successor by Dijkstra's algorithm. Returns the rows scanned; 0 if none."""
    size = len(edges)
    for other in range(size):
        distance[other], queue[other] = np.inf, other
    node, offset, scanned, target, nearest = origin, 0.0, 0, 0, 0.0
    while node >= 0:
        nearest, position = np.inf, -1
        for waiting in range(scanned, size):
            other = queue[waiting]
            through = offset + price[other] - edges[node, other]
            if through < distance[other]:
                distance[other], reached_from[other] = through, node
            if distance[other] < nearest or (distance[other] == nearest and predecessor[other] < 0):
                nearest, position = distance[other], waiting
        if nearest == np.inf:
            return 0
        target = queue[position]
        queue[position], queue[scanned] = queue[scanned], target
        scanned += 1
        node = predecessor[target]
        offset = nearest + edges[node, target] - price[target]

    for position in range(scanned):
        price[queue[position]] += nearest - distance[queue[position]]
    while target >= 0:
        node = predecessor[target] = reached_from[target]
        successor[node], target = target, successor[node]
    return scanned


@kernel
def patch(losses: Floats, successor: Ints) -> float:
    """Join the cycles into one tour, each by the cheapest exchange of two successors (Karp 1979).

    As in Prim's algorithm, each node outside remembers its cheapest partner inside, so this takes
    about O(n^2). Returns the tour's loss, which is infinite if it needs a forbidden edge.
    """
    size = len(successor)
    joined, partner, price = np.full(size, 0), np.full(size, 0), np.full(size, np.inf)
    queue = np.empty(size + 1, np.int64)  # the nodes inside that are new, or have a new successor
    inside = outside = size - 1
    while outside >= 0:
        queue[0], changed, node = inside, 1, outside
        while not joined[node]:
            joined[node], queue[changed] = 1, node
            changed, node = changed + 1, successor[node]
        successor[inside], successor[outside] = successor[outside], successor[inside]
        for other in range(size):
            if not joined[other]:
                for place in range(changed):
                    cost = _exchange_cost(losses, successor, other, queue[place])
                    if cost < price[other]:
                        price[other], partner[other] = cost, queue[place]
        outside = _cheapest_outside(losses, successor, joined, partner, price)
        inside = partner[outside]
        if outside >= 0 and price[outside] == np.inf:
            return np.inf
    loss = 0.0
    for node in range(size):
        loss += losses[node, successor[node]]
    return loss


@kernel
def _cheapest_outside(
    losses: Floats, successor: Ints, joined: Ints, partner: Ints, price: Floats
) -> int:
    """The node to join next, or -1. A price is too low if its partner's successor has changed."""
    while True:
        best = -1
        for node in range(len(joined)):
            if not joined[node] and (best < 0 or price[node] < price[best]):
                best = node
        if best < 0 or _exchange_cost(losses, successor, best, partner[best]) <= price[best]:
            return best
        price[best] = np.inf
        for node in range(len(joined)):
            cost = _exchange_cost(losses, successor, best, node) if joined[node] else np.inf
            if cost < price[best]:
                price[best], partner[best] = cost, node


@kernel
def _exchange_cost(losses: Floats, successor: Ints, a: int, b: int) -> float:
    gained = losses[a, successor[b]] + losses[b, successor[a]]
    return float(gained - (losses[a, successor[a]] + losses[b, successor[b]]))
