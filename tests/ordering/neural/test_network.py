import numpy as np
import pytest

from edgewise.ordering.neural.features import Batch, Example, View, encode
from edgewise.ordering.neural.network import Network, NumpyOperations, Shape, initial_weights
from edgewise.ordering.neural.words import Ingredients, Vocabulary, words_of

SHAPE = Shape(word=8, window=12, clause=8, pair=4, layers=2, heads=2)
VOCABULARY = Vocabulary([*"abcdefghijklmno", "the", "onion", "fry"])
WEIGHTS = initial_weights(SHAPE, len(VOCABULARY), 0.5, np.random.default_rng(0))
NETWORK = Network(SHAPE, WEIGHTS, NumpyOperations())
STEPS = [
    ["Chop an onion", "Heat the oil"],
    ["Fry the onions in oil"],
    ["Add rice", "", "Stir rice"],
]


def example(steps=STEPS):
    ingredients = Ingredients(["1 onion", "olive oil", "rice"])
    units = [[ingredients.clause(words_of(text)) for text in step] for step in steps]
    return Example(units, words_of("Onion rice"), View.STEPS)


def test_the_order_of_arrival_cannot_be_seen():
    plain = NETWORK(encode([example()], VOCABULARY))
    turned = NETWORK(encode([example([STEPS[2], STEPS[0], STEPS[1]])], VOCABULARY))
    index = [0, 3, 1, 2]
    for one, other in zip(plain, turned, strict=True):
        assert other[0] == pytest.approx(one[0][index][:, index], abs=1e-5)


def test_neither_padding_nor_company_changes_a_result():
    company = example([["Fry rice"] * 3, ["Oil an onion"] * 3])
    alone = NETWORK(encode([example()], VOCABULARY))
    together = NETWORK(encode([company, example()], VOCABULARY, multiple=64))
    for one, other in zip(alone, together, strict=True):
        assert other[1] == pytest.approx(one[0], abs=1e-5)


def test_links_join_the_clauses_that_share_a_stem():
    batch = encode([example()], VOCABULARY)
    words = [word for clause in example().clauses for word in clause.words]
    links = {(words[a], words[b], *divmod(pair, 7)) for a, b, pair in batch.links.T.tolist()}
    assert {("onion", "onions", 1, 3), ("oil", "oil", 3, 2), ("rice", "rice", 0, 6)} <= links
    assert len(links) == 6 + 2 + 6


def test_torch_and_numpy_agree():
    torch = pytest.importorskip("torch")
    from edgewise.ordering.neural.fitting import TorchOperations

    batch = encode([example()], VOCABULARY)
    weights = {name: torch.from_numpy(array) for name, array in WEIGHTS.items()}
    results = Network(SHAPE, weights, TorchOperations())(Batch(*map(torch.from_numpy, batch)))
    for one, other in zip(NETWORK(batch), results, strict=True):
        assert other.numpy() == pytest.approx(one, abs=1e-5)


def test_half_precision_learns_as_single_does():
    pytest.importorskip("torch")
    from edgewise.ordering.neural.examples import Document
    from edgewise.ordering.neural.fitting import Learner
    from edgewise.ordering.neural.plan import Plan

    documents = [Document(example().units, ())] * 4

    def losses(half_precision):
        learner = Learner(Plan(12, SHAPE, half_precision=half_precision), WEIGHTS, VOCABULARY)
        return [learner.run_epoch(documents, epoch, "seed", "") for epoch in range(12)]

    half, single = losses(True), losses(False)
    assert half == pytest.approx(single, rel=0.1) and half[-1] < half[0]
