"""Hold another parser's arc scores to edgewise's constraints.

Any graph-based parser will do that gives a score for each [head, dependent, label], with node 0
the root. Here a table stands in for one, and makes the mistake of the slides: two subjects.
"""

import numpy as np

from edgewise.decoding import best_tree
from edgewise.parsing import Constraints, tree_constraints

words = ["Dan", "krijg", "je", "koffie"]
upos = ["ADV", "VERB", "PRON", "NOUN"]
labels = ["root", "advmod", "nsubj", "obj"]

scores = np.full((len(words) + 1, len(words) + 1, len(labels)), -9.0)
for head, dependent, label, log_probability in [
    (0, 2, "root", 0.0),
    (2, 1, "advmod", -0.1),
    (2, 3, "nsubj", -0.2),
    (2, 3, "obj", -1.7),
    (2, 4, "nsubj", -0.6),
    (2, 4, "obj", -0.8),
]:
    scores[head, dependent, labels.index(label)] = log_probability

rules = Constraints(presets=["one-subject"], at_most_once=["obj"])
for name, constraints in [
    ("free", []),
    ("constrained", tree_constraints(rules, upos=upos, labels=labels)),
]:
    tree = best_tree(scores, constraints=constraints)
    arcs = zip(words, tree.heads, tree.labels, strict=True)
    print(f"{name}:", *(f"{word}/{head}/{labels[label]}" for word, head, label in arcs))
