"""A second-order tagger: Viterbi over each word's few likeliest tags."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Array, Bools, Floats, Ints
from edgewise.core.jit import kernel
from edgewise.learning.hashing import Share, Weights, add_rows, slot, table_size_for
from edgewise.learning.perceptron import Features, train_perceptron
from edgewise.parsing.inventory import UNKNOWN, Inventory
from edgewise.parsing.lexicon import WORD_COLUMNS

_CANDIDATES = 4
_EDGE = -2  # The tag of the positions before and after the sentence.
_MARGIN = 40.0
_DOUBT = 0.5 * _MARGIN


class Tagging(NamedTuple):
    """Each word's tag, and a close runner-up with another UPOS, or UNKNOWN if there is none."""

    tags: Ints
    runners_up: Ints


class TaggedWords(NamedTuple):
    """A training example: the lexicon's table, and the right tags where they are known."""

    table: Ints
    tags: Ints


class Tagger:
    def __init__(self, inventory: Inventory, templates: Sequence[str], weights: Weights) -> None:
        self.templates = templates
        self.weights = weights
        self._problem = _TaggingProblem(inventory, templates, len(weights.values))

    @classmethod
    def train(
        cls,
        inventory: Inventory,
        templates: Sequence[str],
        examples: Sequence[TaggedWords],
        *,
        passes: int,
        seed: int,
    ) -> "Tagger":
        size = table_size_for(40 * sum(len(example.tags) for example in examples), 1 << 22)
        problem = _TaggingProblem(inventory, templates, size)
        weights = train_perceptron(
            problem, examples, size, passes=passes, seed=seed, description="Training a tagger"
        )
        return cls(inventory, templates, Weights.quantize(weights))

    def tag(self, table: Ints, open_tags: Bools | None = None) -> Tagging:
        """Tag the words of a lexicon's table, within `open_tags[word, tag]` if given."""
        values, scale = self.weights
        parts = self._problem.parts
        scores = _word_scores(self._problem.share.of(table), parts, values)
        if open_tags is not None:
            scores[~open_tags] = -np.inf
        tags = _viterbi(scores, parts, values)
        return Tagging(tags, _runners_up(tags, scores, parts, values, _DOUBT / scale))


class _TaggingProblem:
    def __init__(self, inventory: Inventory, templates: Sequence[str], size: int) -> None:
        self.size = size
        self.share = Share(templates, "at", WORD_COLUMNS)
        # A feature has a weight for each UPOS and each XPOS, so that rare pairs borrow strength.
        xpos = list(dict.fromkeys(xpos or upos for upos, xpos in inventory.tags))
        xpos_of = [len(inventory.upos) + xpos.index(x or upos) for upos, x in inventory.tags]
        self.parts = np.column_stack([inventory.upos_of, xpos_of])

    def decode(self, example: TaggedWords, weights: Floats) -> tuple[Ints, Ints] | None:
        features = self.share.of(example.table)
        scores = _word_scores(features, self.parts, weights)
        _handicap(scores, example.tags, self.parts)
        return features, _viterbi(scores, self.parts, weights)

    def correction(self, example: TaggedWords, predicted: tuple[Ints, Ints]) -> Features:
        features, guessed = predicted
        return Features(*_difference(features, example.tags, guessed, self.parts, self.size))


@kernel
def _word_scores(features: Ints, parts: Ints, weights: Array) -> Floats:
    """The score of each [word, tag], before its neighbours' tags are known."""
    scores = np.empty((len(features), len(parts)), np.float32)
    part_scores = np.empty(parts.max() + 1, np.float32)
    for word in range(len(features)):
        part_scores.fill(0)
        add_rows(part_scores, weights, features[word])
        for tag in range(len(parts)):
            scores[word, tag] = part_scores[parts[tag, 0]] + part_scores[parts[tag, 1]]
    return scores


@kernel
def _handicap(scores: Floats, right_tags: Ints, parts: Ints) -> None:
    """Favour wrong tags, so that training goes on until the right ones win by a margin."""
    for word, right in enumerate(right_tags):
        for tag in range(len(parts) if right != UNKNOWN else 0):
            wrong_parts = (parts[tag, 0] != parts[right, 0]) + (parts[tag, 1] != parts[right, 1])
            scores[word, tag] += _MARGIN * wrong_parts


@kernel
def _history_slots(first: int, second: int, tag: int, parts: Ints, size: int) -> tuple[int, int]:
    """The features of three tags in a row: the last two in full, and the UPOS of all three."""
    trigram = 1
    for member in (first, second, tag):
        trigram = trigram * 1009 + (member if member == _EDGE else parts[member, 0])
    return slot(-(second + 3) * 1009 - tag, size), slot(trigram, size)


@kernel
def _history_score(first: int, second: int, tag: int, parts: Ints, weights: Array) -> float:
    bigram, trigram = _history_slots(first, second, tag, parts, len(weights))
    return float(weights[bigram]) + float(weights[trigram])


@kernel
def _shortlist(scores: Floats) -> tuple[Ints, Floats]:
    """Each word's best tags and their scores, after two rows for the edge of the sentence."""
    tags = np.full((len(scores) + 2, _CANDIDATES), _EDGE)
    best = np.full((len(scores) + 2, _CANDIDATES), -np.inf)
    for row in range(2, len(tags)):
        for tag, score in enumerate(scores[row - 2]):
            place = _CANDIDATES - 1
            if score > best[row, place]:
                while place > 0 and score > best[row, place - 1]:
                    tags[row, place], best[row, place] = tags[row, place - 1], best[row, place - 1]
                    place -= 1
                tags[row, place], best[row, place] = tag, score
    return tags, best


@kernel
def _viterbi(scores: Floats, parts: Ints, weights: Array) -> Ints:
    options, option_scores = _shortlist(scores)
    # [row, b, c]: the best tagging up to `row` that ends with its options b and c.
    best = np.full((len(options), _CANDIDATES, _CANDIDATES), -np.inf)
    came_from = np.zeros(best.shape, np.int64)
    best[1, 0, 0] = 0.0
    for row in range(2, len(options)):
        for a in range(_CANDIDATES):
            for b in range(_CANDIDATES):
                for c in range(_CANDIDATES if best[row - 1, a, b] > -np.inf else 0):
                    history = _history_score(
                        options[row - 2, a], options[row - 1, b], options[row, c], parts, weights
                    )
                    score = best[row - 1, a, b] + history + option_scores[row, c]
                    if score > best[row, b, c]:
                        best[row, b, c], came_from[row, b, c] = score, a
    tags = np.empty(len(scores), np.int64)
    b, c = divmod(best[-1].argmax(), _CANDIDATES)
    for row in range(len(options) - 1, 1, -1):
        tags[row - 2] = options[row, c]
        b, c = came_from[row, b, c], b
    return tags


@kernel
def _tag_at(tags: Ints, word: int) -> int:
    return tags[word] if word >= 0 else _EDGE


@kernel
def _score_in_place(tags: Ints, word: int, scores: Floats, parts: Ints, weights: Array) -> float:
    """Every part of the tagging's score that depends on the tag of `word`."""
    score = float(scores[word, tags[word]])
    for last in range(word, min(word + 3, len(tags))):
        first, second = _tag_at(tags, last - 2), _tag_at(tags, last - 1)
        score += _history_score(first, second, tags[last], parts, weights)
    return score


@kernel
def _runners_up(tags: Ints, scores: Floats, parts: Ints, weights: Array, doubt: float) -> Ints:
    options, _ = _shortlist(scores)
    runners_up = np.full(len(tags), UNKNOWN)
    for word, chosen in enumerate(tags):
        to_beat = _score_in_place(tags, word, scores, parts, weights) - doubt
        for rival in options[word + 2]:
            if rival != _EDGE and parts[rival, 0] != parts[chosen, 0]:
                tags[word] = rival
                score = _score_in_place(tags, word, scores, parts, weights)
                if score > to_beat:
                    runners_up[word], to_beat = rival, score
        tags[word] = chosen
    return runners_up


@kernel
def _difference(
    features: Ints, known: Ints, guessed: Ints, parts: Ints, size: int
) -> tuple[Ints, Floats]:
    right = np.where(known == UNKNOWN, guessed, known)
    indexes = np.empty(4 * (features.size + len(right)), np.int64)
    values = np.empty(len(indexes), np.float32)
    count = 0
    for word in range(len(right)):
        recent = slice(max(word - 2, 0), word + 1)
        if (right[recent] == guessed[recent]).all():
            continue
        for tags, sign in ((right, 1.0), (guessed, -1.0)):
            start = count
            first, second = _tag_at(tags, word - 2), _tag_at(tags, word - 1)
            for index in _history_slots(first, second, tags[word], parts, size):
                indexes[count] = index
                count += 1
            if right[word] != guessed[word]:
                for feature in features[word]:
                    for part in parts[tags[word]]:
                        indexes[count] = slot(feature, size) + part
                        count += 1
            values[start:count] = sign
    return indexes[:count], values[:count]
