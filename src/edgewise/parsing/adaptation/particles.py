"""Which little words belong to their verb: "stir in the milk", but "fry in the butter"."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

_ALWAYS = ("off", "out", "up", "down", "away")
_REACH = 6
_MAX_SHARE = 0.3
_MIN_INTO = 0.1


class Particles:
    """Counts that decide about "in".

    It is a particle before something that cooks add, after a verb that puts things *into* others
    ("stir it into the sauce") and seldom *in* such things ("dip it in egg").
    """

    def __init__(self, sentences: Iterable[Sequence[str]], verbs: Collection[str]) -> None:
        added, entered, verbs_of_into = Counter[str](), Counter[str](), Counter[str]()
        places: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            verb = -_REACH - 1
            for at, word in enumerate(sentence):
                if word == "add":
                    added[_opening(sentence, at)] += 1
                elif word == "into" and at - verb <= _REACH:
                    entered[_opening(sentence, at)] += 1
                    verbs_of_into[sentence[verb]] += 1
                elif word == "in" and 1 < at - verb <= _REACH:
                    places[sentence[verb]][_opening(sentence, at)] += 1
                if word in verbs and (at == 0 or sentence[at - 1] in ("and", ",", ";", "then")):
                    verb = at
        # Things are also cut and folded in half.
        self._ingredients = {word for word in added if added[word] > entered[word]} - {"half"}
        self._verbs = {
            verb
            for verb, seen in places.items()
            if verbs_of_into[verb] > _MIN_INTO * seen.total()
            and sum(seen[word] for word in seen.keys() & self._ingredients)
            < _MAX_SHARE * seen.total()
        }

    def follows(self, sentence: Sequence[str], verb: int) -> bool:
        """Whether the word after the one at `verb` is its particle."""
        word, following = (*sentence[verb + 1 : verb + 3], "", "")[:2]
        if word == "in":
            return (
                sentence[verb] in self._verbs and _opening(sentence, verb + 1) in self._ingredients
            )
        return word in _ALWAYS and following not in ("of", "to", "from")


def _opening(sentence: Sequence[str], at: int) -> str:
    """The first word after this place that is not "the"."""
    return next((word for word in sentence[at + 1 : at + 3] if word != "the"), "")
