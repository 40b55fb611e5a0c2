"""The events of one dependency tree, after section 6 of Abend, Cohen and Steedman (2015)."""

from collections.abc import Iterator
from typing import NamedTuple

from edgewise.core.events import Argument
from edgewise.core.sentence import NO_SPACE, Sentence, Word
from edgewise.core.vocabulary import words

# With a verb for a complement, these only qualify its action (Dixon 2005).
_SECONDARY = words("""
    allow appear attempt avoid begin cause cease choose commence continue dare decide enable
    expect fail finish forget get go happen have help hope intend keep leave let like make manage
    mean need permit plan prefer proceed remember resume seem start stop tend try want wish
""")
_NEGATIONS = words("not n't n’t never dont")
_MODIFIERS = words("amod compound case mark fixed flat goeswith aux auxpass cop")
_COMPLEMENTS = words("xcomp ccomp")
_CORE = words("nsubj nsubjpass obj dobj iobj")
_OBLIQUE = words("obl nmod")
_OBJECTS = words("obj dobj")
_NOUNS = words("NOUN PROPN")
_BEFORE_NOUNS = words("a the with into")


class Verb(NamedTuple):
    """An event at the word `id`, written as the words `first` to `last`, such as "stir-fry"."""

    id: int
    first: int
    last: int
    predicate: str
    arguments: tuple[Argument, ...]
    negated: bool


class Tree:
    """A sentence with its arcs read both ways. Relations lose their subtypes."""

    def __init__(self, sentence: Sentence) -> None:
        self.words = (Word(0, ""), *sentence.words)
        self.relations = [(word.deprel or "").partition(":")[0] for word in self.words]
        self.children: list[list[Word]] = [[] for _ in self.words]
        for word in sentence.words:
            if word.head:
                self.children[word.head].append(word)

    def head(self, word: Word) -> Word:
        """The word's head, or the root's stand-in, whose id is 0."""
        return self.words[word.head or 0]

    def dependents(self, word: Word, relations: frozenset[str] | tuple[str, ...]) -> list[Word]:
        return [child for child in self.children[word.id] if self.relations[child.id] in relations]

    def first_conjunct(self, word: Word) -> Word:
        while self.relations[word.id] == "conj":
            word = self.head(word)
        return word

    def complement(self, verb: Word) -> Word | None:
        """The verb that a secondary verb qualifies: "chop" in "begin to chop"."""
        if lemma(verb) not in _SECONDARY:
            return None
        complements = self.dependents(verb, _COMPLEMENTS)
        return next((word for word in complements if self.is_verb(word)), None)

    def is_verb(self, word: Word) -> bool:
        """Whatever completes "let" is a verb, however much "cool" looks like an adjective."""
        if word.upos == "ADJ" and word.deprel == "xcomp" and not self.dependents(word, ("cop",)):
            return lemma(self.head(word)) == "let"
        return word.upos == "VERB"


def lemma(word: Word) -> str:
    return (word.lemma or word.form).lower()


def find_verbs(tree: Tree) -> list[Verb]:
    """The sentence's events, in text order."""
    verbs: list[Verb] = []
    for word in tree.words:
        if not tree.is_verb(word) or not _is_event(tree, word):
            continue
        first, last = _hyphenated(tree, word.id, -1), _hyphenated(tree, word.id, 1)
        if verbs and verbs[-1].last >= word.id:
            continue
        parts = tree.words[first : last + 1]
        predicate = "".join(part.form.lower() for part in parts[:-1]) + lemma(parts[-1])
        particles = [c.form.lower() for c in tree.children[word.id] if c.deprel == "compound:prt"]
        arguments = sorted({found for part in parts for found in _arguments(tree, part)})
        verbs.append(
            Verb(
                word.id,
                first,
                last,
                " ".join([predicate, *particles]),
                tuple(
                    Argument(tree.words[id].form.lower(), preposition or None, relation)
                    for id, preposition, relation in arguments
                    if not first <= id <= last
                ),
                _is_negated(tree, word),
            )
        )
    return verbs


def _is_event(tree: Tree, verb: Word) -> bool:
    first = tree.first_conjunct(verb)
    noun = tree.head(first)
    if tree.relations[first.id] in _MODIFIERS and noun.upos != "VERB":
        return False
    if tree.relations[first.id] in _MODIFIERS - {"compound"}:
        return False
    is_before_its_noun = tree.relations[first.id] == "acl" and verb.id < noun.id
    if is_before_its_noun or _is_misread_modifier(tree, verb):
        return False
    return tree.complement(verb) is None and verb.form[0].isalpha()


def _is_misread_modifier(tree: Tree, word: Word) -> bool:
    """A participle before its noun, parsed as if that were its object: "add remaining 2 eggs"."""
    if word.xpos != "VBG" or word.id + 1 == len(tree.words):
        return False
    before, after, head = tree.words[word.id - 1], tree.words[word.id + 1], tree.head(word)
    if after.upos not in ("NOUN", "NUM", "ADJ"):
        return False
    if before == head and head.upos == "VERB":
        return lemma(head) not in _SECONDARY and bool(tree.dependents(word, _OBJECTS))
    is_joined_to_an_order = before.upos == "CCONJ" and head.xpos == "VB"
    return is_joined_to_an_order or before.form.lower() in _BEFORE_NOUNS


def _hyphenated(tree: Tree, id: int, step: int) -> int:
    """The farthest word in one direction that hyphens join to this one."""
    farthest = id
    while 0 < id + step < len(tree.words):
        left, right = tree.words[min(id, id + step)], tree.words[max(id, id + step)]
        if NO_SPACE not in (left.misc or "") or "-" not in (left.form[-1], right.form[0]):
            break
        id += step
        if tree.words[id].form.strip("-").isalpha():
            farthest = id
        elif tree.words[id].form != "-":
            break
    return farthest


def _qualifier(tree: Tree, verb: Word) -> Word | None:
    """The secondary verb that governs this one."""
    head = tree.head(verb)
    is_complement = tree.relations[verb.id] in _COMPLEMENTS
    return head if is_complement and head.upos == "VERB" and lemma(head) in _SECONDARY else None


def _arguments(tree: Tree, verb: Word) -> Iterator[tuple[int, str, str]]:
    """Each argument's id, preposition and relation."""
    owner: Word | None = verb
    while owner:  # "Let the dough rise": what a secondary verb has, it hands on.
        for word in tree.children[owner.id]:
            if tree.relations[word.id] in _CORE or tree.relations[word.id] in _OBLIQUE:
                yield from _conjuncts(tree, word, "", word.deprel or "")
            elif owner == verb and _is_misread_modifier(tree, word):
                yield from _arguments(tree, word)
        owner = _qualifier(tree, owner)
    if not tree.dependents(verb, _OBJECTS):
        for word in _shared_objects(tree, verb):
            yield from _conjuncts(tree, word, "", word.deprel or "")


def _shared_objects(tree: Tree, verb: Word) -> list[Word]:
    """The "pears" of "peel, core and slice the pears", whichever of the verbs it hangs from."""
    first = tree.first_conjunct(verb)
    chain = [first, *tree.dependents(first, ("conj",))]
    owners = [first]
    for word in tree.words[verb.id + 1 :]:
        if word in chain and _is_negated(tree, word) == _is_negated(tree, verb):
            owners.append(word)
        elif word.form.lower() not in (",", "and", "&", "or"):
            break
    objects = (word for owner in owners for word in tree.dependents(owner, _OBJECTS))
    return [word for word in objects if word.id > verb.id]


def _conjuncts(
    tree: Tree, word: Word, preposition: str, relation: str
) -> Iterator[tuple[int, str, str]]:
    pending = [(word, preposition)]
    while pending:
        word, preposition = pending.pop()
        markers = [case for case in tree.dependents(word, ("case",)) if case.id < word.id]
        own = [part for case in markers for part in (case, *tree.dependents(case, ("fixed",)))]
        preposition = " ".join(part.form.lower() for part in own) or preposition
        if word.upos != "PUNCT" and not any(c.form == "not" for c in tree.children[word.id]):
            yield word.id, preposition, relation
        for other in tree.dependents(word, ("conj", "appos", "list")):
            if other.upos in _NOUNS or (other.upos != "VERB" and other.deprel == "conj"):
                pending.append((other, preposition))


def _is_negated(tree: Tree, verb: Word) -> bool:
    """Also under a negated secondary verb, and after "or": "do not let it boil or burn"."""
    while True:
        children = [child for child in tree.children[verb.id] if child.id < verb.id]
        forms = {child.form.lower() for child in children}
        if (forms & _NEGATIONS and "only" not in forms) or "without" in forms:
            return True
        if qualifier := _qualifier(tree, verb):
            if lemma(qualifier) in ("avoid", "stop", "cease") and verb.form.lower().endswith("ing"):
                return True
            if lemma(qualifier) in ("forget", "fail"):  # "Don't forget to stir"
                return False
            verb = qualifier
        elif tree.relations[verb.id] == "conj" and forms & {"or", "nor"}:
            verb = tree.head(verb)
        else:
            # "Be careful not to burn it": parsers often give "not" to the adjective.
            before = [word.form.lower() for word in tree.words[max(verb.id - 2, 0) : verb.id]]
            return before == ["not", "to"]
