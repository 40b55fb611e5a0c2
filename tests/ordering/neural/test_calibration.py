import numpy as np
import pytest

from edgewise.ordering.neural.calibration import Calibration, Logits


@pytest.mark.parametrize("boldness", [0.5, 3])
def test_the_fit_undoes_a_models_boldness(boldness):
    rng = np.random.default_rng(0)
    honest = rng.normal(0, 2, 2000)
    of_truth = np.where(rng.random(2000) < 1 / (1 + np.exp(-honest)), honest, -honest)
    outputs = [Logits(boldness * np.array([[0, x], [-x, 0]]), np.zeros((3, 3))) for x in of_truth]
    calibration = Calibration.fit(outputs)
    assert calibration.sharpness == pytest.approx(1 / boldness, rel=0.1)
    before = calibration.beliefs(outputs[0]).before
    assert before + before.T == pytest.approx(np.ones((2, 2)))
