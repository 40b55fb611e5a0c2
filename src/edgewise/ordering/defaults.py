"""Defaults that the command line shows, kept apart so that `--help` loads nothing heavy."""

CHECK_CONFIDENCE = 0.8
"""How sure `check` must be before it speaks."""

GRAPH_CONFIDENCE = 0.9
"""How sure a precedence must be to be an edge of the graph."""

SMALL_CORPUS = 2_000
"""Under this many procedures, neural training starts from the bundled model."""

METHODS = ("global-prc", "greedy-prc", "greedy-loglin", "neural")
"""Ways to train an orderer. The first is the default, since it needs no extra."""
