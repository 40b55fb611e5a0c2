import random

import numpy as np

from edgewise.learning.brown import brown_clusters
from edgewise.learning.classifier import Classifier
from edgewise.learning.hashing import Weights
from edgewise.learning.jackknife import jackknife
from edgewise.learning.perceptron import Features, train_perceptron


def test_lazy_averaging_equals_the_mean_of_every_weight_vector():
    class AlwaysWrong:
        def decode(self, example, weights):
            return example

        def correction(self, example, predicted):
            return Features(np.arange(3), example)

    updates = np.random.default_rng(0).normal(size=(7, 3)).astype(np.float32)
    weights = train_perceptron(AlwaysWrong(), list(updates), 3, passes=1, rate=0.5)
    assert np.allclose(weights, (0.5 * updates).cumsum(axis=0).mean(axis=0), atol=1e-6)


def test_brown_clusters_recover_word_classes():
    classes = [["cut", "mix", "fry"], ["the", "some"], ["kale", "rice", "tofu", "leek"]]
    rng = random.Random(0)
    paths = brown_clusters([list(map(rng.choice, classes)) for _ in range(500)], clusters=3)
    assert [len({paths[word] for word in words}) for words in classes] == [1, 1, 1]
    assert len(set(paths.values())) == 3


def test_jackknifed_predictions_come_from_models_that_never_saw_them():
    whole, was_seen = jackknife(range(100), set, lambda seen, example: example in seen, 4)
    assert (whole, was_seen) == (set(range(100)), [False] * 100)


def test_the_classifier_finds_the_telling_feature():
    examples = [([f"noise {n % 3}", f"even {n % 2}"], n % 2 == 0) for n in range(30)]
    classifier = Classifier.train(examples, seed=0, description="")
    assert [classifier.accepts(features) for features, _ in examples] == [y for _, y in examples]


def test_packed_weights_keep_their_signs_and_sizes():
    weights = np.array([0, -1, 127, -129, 4000, -32767], np.float32)
    values, scale = Weights.unpack(Weights.quantize(weights).pack())
    assert np.allclose(values * scale, weights, atol=scale / 2)
