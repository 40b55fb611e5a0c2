import random

from edgewise.core.procedure import Procedure
from edgewise.ordering.duplicates import are_repeats, are_seen


def variants(count, seed):
    """Ten texts, each many times over with a few words changed or cut."""
    rng = random.Random(seed)
    result = []
    for _ in range(count):
        words = [f"w{k}" for k in random.Random(rng.randrange(10)).choices(range(20), k=40)]
        for _ in range(rng.randrange(5)):
            words[rng.randrange(40)] = f"x{rng.randrange(99)}"
        result.append(Procedure((" ".join(words[rng.randrange(12) :]),)))
    return result


def similar(one, other):
    a, b = (
        {tuple(words[k : k + 5]) for k in range(len(words) - 4)}
        for words in (one.steps[0].split(), other.steps[0].split())
    )
    return 2 * len(a & b) >= len(a | b)


def test_seen_against_comparing_all_pairs():
    training, test = variants(60, 0), variants(150, 1)
    expected = [any(similar(one, other) for other in training) for one in test]
    assert are_seen(test, training) == expected and 20 < sum(expected) < 130


def test_repeats_against_comparing_all_pairs():
    procedures, kept, expected = variants(120, 2), [], []
    for one in procedures:
        expected.append(any(similar(one, other) for other in kept))
        kept += [] if expected[-1] else [one]
    assert are_repeats(procedures) == expected


def test_short_texts_ignore_case_punctuation_and_step_breaks():
    training = [Procedure(("Mix well.", "Bake."))]
    assert are_seen([Procedure(("MIX WELL; BAKE",)), Procedure(("Mix.",))], training) == [
        True,
        False,
    ]
    assert are_seen([], training) == []
    assert are_seen(training, []) == [False]
