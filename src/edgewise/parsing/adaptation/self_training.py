"""A parser of instructions, from an English treebank and unlabelled steps.

Word clusters come from the steps. A first parser learns from the treebank, some of it rewritten
as orders. Each later one also learns from steps that its predecessor parsed under the anchors
and the constraints, which supply what that parser did not know.
"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from edgewise.core import progress
from edgewise.core.errors import InfeasibleError
from edgewise.core.sentence import Sentence, Word
from edgewise.decoding.arborescence import single_root_tree
from edgewise.parsing.adaptation.anchors import Anchors
from edgewise.parsing.adaptation.corpus import Corpus, adapt_tokenizer
from edgewise.parsing.adaptation.particles import Particles
from edgewise.parsing.adaptation.rewriting import as_instruction, attach_to_verbs, roughen
from edgewise.parsing.constraints import Constraints, Forbidden
from edgewise.parsing.induction import induce_constraints
from edgewise.parsing.inventory import Inventory
from edgewise.parsing.lemmatizer import Lemmatizer
from edgewise.parsing.lexicon import recase
from edgewise.parsing.linear import LinearScorer
from edgewise.parsing.parser import Parser
from edgewise.parsing.rulebook import Rulebook
from edgewise.parsing.scores import Request, Scores
from edgewise.parsing.solving import solve
from edgewise.parsing.templates import FEW_ENDINGS
from edgewise.parsing.training import describe

_LONGEST = 35

# What a parser of web text makes of verbs that it takes for nouns.
_UNLIKE_ORDERS = (
    Forbidden(head=("VERB",), labels=("compound", "amod", "nmod", "appos", "nummod", "det")),
    Forbidden(head=("VERB",), labels=("conj",), dependent=("NOUN", "PROPN")),
)


@dataclass(frozen=True, kw_only=True)
class Adaptation:
    """In each of `rounds`, so many `sentences` of steps are parsed afresh."""

    clusters: int = 128
    sentences: int = 20_000
    rounds: int = 2
    passes: int = 8
    folds: int = 3
    seed: int = 0


def adapt(treebank: Sequence[Sentence], steps: Sequence[str], settings: Adaptation) -> Parser:
    """Train on a treebank with UPOS and Penn tags, and on the steps of unlabelled procedures."""
    inventory = Inventory.of(treebank)
    constraints = induce_constraints(treebank, inventory)
    tokenizer = adapt_tokenizer(treebank, steps, settings.seed)
    corpus = Corpus(steps, tokenizer, treebank)
    clusters = corpus.clusters(settings.clusters)
    imperatives = corpus.imperatives()
    anchors = Anchors(inventory, imperatives, Particles(corpus.sentences, imperatives.verbs))
    rng = random.Random(settings.seed)

    orders = [order for sentence in treebank if (order := as_instruction(sentence))]
    silver: list[Sentence] = []
    for _ in range(settings.rounds):
        examples = [*treebank, *(roughen(sentence, rng) for sentence in (*orders, *silver))]
        teacher = _train(examples, inventory, clusters, replace(settings, passes=4, folds=2))
        silver = list(label(teacher, sample(corpus, anchors, settings.sentences, rng), constraints))
    examples = [*treebank, *(roughen(sentence, rng) for sentence in (*orders, *silver))]
    scorer = _train(examples, inventory, clusters, settings)

    lemmatizer = Lemmatizer.train(treebank, more_lemmas=imperatives.verbs)
    data = describe(treebank) | {"unlabelled_sentences": len(corpus.sentences)}
    card = {"training_data": data, "settings": asdict(settings)}
    return Parser(inventory, tokenizer, lemmatizer, scorer, constraints, card)


def _train(
    examples: list[Sentence], inventory: Inventory, clusters: Mapping[str, str], how: Adaptation
) -> LinearScorer:
    return LinearScorer.train(
        examples,
        inventory,
        FEW_ENDINGS,
        clusters=clusters,
        passes=how.passes,
        folds=how.folds,
        seed=how.seed,
    )


def sample(corpus: Corpus, anchors: Anchors, size: int, rng: random.Random) -> list[Request]:
    """Sentences that give orders: half as they come, and half for the sake of their rare verbs."""
    requests: list[Request] = []
    seen: Counter[tuple[str, str]] = Counter()
    enough = size // 1000 + 1
    for index in rng.sample(range(len(corpus.forms)), len(corpus.forms)):
        sentence = corpus.sentences[index]
        if len(sentence) > _LONGEST or not (verbs := anchors.verbs(sentence)):
            continue
        uses = [(sentence[at], "later" if at else "first") for at in verbs.orders]
        uses += [(sentence[at], "let") for at, let in verbs.complements.items() if at > let + 1]
        uses += [(sentence[at], "finite") for at in verbs.finite]
        if len(requests) < size // 2 or any(seen[use] < enough for use in uses):
            request = anchors.request(recase(corpus.forms[index]), sentence, verbs)
            if _is_possible(request):
                seen.update(uses)
                requests.append(request)
            if len(requests) == size:
                break
    return requests


def _is_possible(request: Request) -> bool:
    """Anchors can contradict each other."""
    assert request.open_tags is not None and request.open_arcs is not None
    scores = np.where(np.pad(request.open_arcs, ((1, 0), (0, 0))).T, 0.0, -np.inf)
    return bool(request.open_tags.any(axis=1).all() and single_root_tree(scores.copy())[0] >= 0)


def label(
    scorer: LinearScorer, requests: Sequence[Request], constraints: Constraints
) -> Iterator[Sentence]:
    """The best tree of each request that has a lawful one."""
    inventory = scorer.inventory
    rules = Rulebook(replace(constraints, forbid=constraints.forbid + _UNLIKE_ORDERS), inventory)
    for request in progress.track(requests, "Parsing steps"):
        try:
            found = solve(scorer.score([request])[0], rules, None, _give_up)
        except InfeasibleError:
            continue
        tags = [inventory.tags[tag] for tag in found.tags]
        columns = zip(request.forms, tags, found.heads.tolist(), found.labels, strict=True)
        words = (
            Word(id, form, None, upos, xpos, None, head, inventory.labels[relation])
            for id, (form, (upos, xpos), head, relation) in enumerate(columns, 1)
        )
        yield attach_to_verbs(Sentence(tuple(words)))


def _give_up() -> Scores:
    raise InfeasibleError("an unlikely tree makes a poor example")
