"""The two events that a temporal connective links, by a rule over the tree."""

from collections.abc import Collection

from edgewise.core.sentence import Word
from edgewise.extraction.connectives import Connective, governor
from edgewise.extraction.verbs import Tree

_SUBORDINATE = ("advcl", "acl", "ccomp", "xcomp")


def linked_verbs(
    tree: Tree, connective: Connective, events: Collection[int]
) -> tuple[int, int] | None:
    """The ids of the head and the dependent, if both are among the verbs of `events`.

    The connective's own clause is the dependent. A subordinate clause links to the verb above
    it ("bake until it browns"), any other to the main verb before it ("drain, then rinse").
    """
    clause = governor(tree, connective)
    dependent = _event_of(tree, clause, events)
    if dependent is None:
        return None
    if tree.relations[clause.id] in _SUBORDINATE:
        above = tree.head(clause)
        while above.id and above.upos != "VERB":
            above = tree.head(above)
    else:
        first = tree.head(clause)
        siblings = [first, *tree.dependents(first, ("conj", "parataxis"))]
        earlier = [word for word in siblings if word.upos == "VERB" and word.id < clause.id]
        above = earlier[-1] if earlier else tree.words[0]
    head = _event_of(tree, above, events)
    return None if head is None or head == dependent else (head, dependent)


def _event_of(tree: Tree, verb: Word | None, events: Collection[int]) -> int | None:
    """The verb's own event or, for a secondary verb, that of its complement."""
    while verb is not None and verb.id not in events:
        verb = tree.complement(verb)
    return None if verb is None else verb.id
