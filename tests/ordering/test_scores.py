from itertools import product

import numpy as np
import pytest

from edgewise.ordering.scores import Scores


@pytest.mark.parametrize(("size", "has_precedence"), list(product([1, 2, 3, 6], [False, True])))
def test_gains_are_those_of_making_each_move(size, has_precedence):
    rng = np.random.default_rng(size)
    precedence = rng.normal(size=(size, size)) if has_precedence else None
    scores = Scores.from_ring(rng.normal(size=(size + 1, size + 1)), precedence)
    order = list(rng.permutation(size))
    gains = scores.gains(order)
    for source, target in product(range(size), repeat=2):
        moved = order.copy()
        moved.insert(target, moved.pop(source))
        assert gains[source, target] == pytest.approx(scores.total(moved) - scores.total(order))
