"""The neural orderer. Training it needs torch; running it needs only numpy."""

from edgewise.ordering.neural.model import NeuralOrderer

__all__ = ["NeuralOrderer"]
