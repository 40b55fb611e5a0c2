"""The linear scorer: tag, draft an unlabelled tree, then score the likely arcs in its light.

The draft prunes each word's heads to a few, and lets features see siblings, grandparents and
case markers while every score still belongs to a single arc (stacking, Martins et al. 2008).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from edgewise.core.arrays import Array, Bools, Ints
from edgewise.core.sentence import Sentence
from edgewise.learning.hashing import Weights, table_size_for
from edgewise.learning.jackknife import jackknife
from edgewise.learning.modelfile import pack_json, unpack_json
from edgewise.parsing import arc_properties
from edgewise.parsing.arc_model import MARGIN, ArcModel, ArcTemplates, KnownTree
from edgewise.parsing.arc_properties import SURFACE_COLUMNS, UPOS, Graph
from edgewise.parsing.inventory import UNKNOWN, Inventory
from edgewise.parsing.lexicon import Lexicon
from edgewise.parsing.scores import Request, Scores, spanning_arcs
from edgewise.parsing.tagger import TaggedWords, Tagger
from edgewise.parsing.templates import Templates

_MAX_HEADS = 6
_MAX_DEFICIT = 2.0  # In margins.
_RAREST_ARC = 0.002
_NO_LABELS = np.zeros((2, 1), np.float32)


@dataclass(frozen=True)
class LinearScorer:
    """`reach` holds the longest arc that is considered between each two UPOS."""

    inventory: Inventory
    lexicon: Lexicon
    tagger: Tagger
    reach: Ints
    draft: ArcModel
    final: ArcModel

    def score(self, requests: Sequence[Request]) -> list[Scores]:
        # A stage at a time, so that each stage's weights stay in the processor's cache.
        tables = [self.lexicon.table(request.forms) for request in requests]
        taggings = list(map(self.tagger.tag, tables, [request.open_tags for request in requests]))
        graphs = []
        for request, words, (tags, _) in zip(requests, tables, taggings, strict=True):
            nodes = arc_properties.node_table(words, tags, self.inventory.upos_of)
            graph = _draft_graph(nodes, self.reach, request.open_arcs)
            graphs.append(_final_graph(self.draft, graph, exhaustive=request.exhaustive))
        return [
            Scores(*tagging, graph.heads, graph.dependents, self.final.score(graph))
            for tagging, graph in zip(taggings, graphs, strict=True)
        ]

    def pack(self) -> dict[str, Array]:
        return {
            "lexicon": pack_json([self.lexicon.usual_tags, self.lexicon.clusters]),
            "reach": self.reach,
            "templates": pack_json(
                [self.tagger.templates, self.draft.templates, self.final.templates]
            ),
            "tagger": self.tagger.weights.pack(),
            "draft": self.draft.weights.pack(),
            "final": self.final.weights.pack(),
        }

    @classmethod
    def unpack(cls, inventory: Inventory, arrays: Mapping[str, Array]) -> "LinearScorer":
        tagger, draft, final = unpack_json(arrays["templates"])
        return cls(
            inventory,
            Lexicon(*unpack_json(arrays["lexicon"])),
            Tagger(inventory, tagger, Weights.unpack(arrays["tagger"])),
            arrays["reach"],
            ArcModel(ArcTemplates(*draft), _NO_LABELS, Weights.unpack(arrays["draft"])),
            ArcModel(ArcTemplates(*final), inventory.label_bias, Weights.unpack(arrays["final"])),
        )

    @classmethod
    def train(
        cls,
        treebank: Sequence[Sentence],
        inventory: Inventory,
        templates: Templates,
        *,
        clusters: Mapping[str, str],
        passes: int,
        folds: int,
        seed: int,
    ) -> "LinearScorer":
        """Train each stage on the jackknifed output of the one before, noise and all."""
        lexicon = Lexicon.of(treebank, clusters)
        words = sum(map(len, treebank))

        tagged = [
            TaggedWords(
                lexicon.table([word.form for word in sentence.words]),
                np.array([inventory.tag_of(word) for word in sentence.words]),
            )
            for sentence in treebank
        ]
        tagger, tables = jackknife(
            tagged,
            lambda some: Tagger.train(inventory, templates.tags, some, passes=passes, seed=seed),
            lambda model, example: arc_properties.node_table(
                example.table, model.tag(example.table).tags, inventory.upos_of
            ),
            folds,
        )

        reach = _reach(treebank, tables, len(inventory.upos))
        drafts = [
            _known_tree(sentence, _draft_graph(nodes, reach, None), {})
            for sentence, nodes in zip(treebank, tables, strict=True)
        ]
        draft, graphs = jackknife(
            drafts,
            lambda some: ArcModel.train(
                templates.draft, _NO_LABELS, some, size=table_size_for(40 * words, 1 << 22),
                passes=(passes + 1) // 2, seed=seed, description="Training draft trees",
            ),
            lambda model, example: _final_graph(model, example.graph, exhaustive=False),
            folds,
        )  # fmt: skip
        del drafts

        trees = [
            _known_tree(sentence, graph, inventory.label_index)
            for sentence, graph in zip(treebank, graphs, strict=True)
        ]
        final = ArcModel.train(
            templates.final, inventory.label_bias, trees, size=table_size_for(60 * words, 1 << 23),
            passes=passes, seed=seed, description="Training labelled trees",
        )  # fmt: skip
        return cls(inventory, lexicon, tagger, reach, draft, final)


def _draft_graph(nodes: Ints, reach: Ints, open_arcs: Bools | None) -> Graph:
    if open_arcs is None:
        heads, dependents = arc_properties.arcs_within_reach(nodes, reach)
    else:
        words, heads = np.divmod(np.flatnonzero(open_arcs), len(nodes))
        dependents = words + 1
    properties = arc_properties.surface_properties(nodes, heads, dependents, SURFACE_COLUMNS)
    return Graph(nodes, heads, dependents, properties)


def _final_graph(draft: ArcModel, graph: Graph, *, exhaustive: bool) -> Graph:
    scores = draft.score(graph)
    chosen, _ = spanning_arcs(scores, graph.heads, graph.dependents)
    ranks, deficits = arc_properties.rank_arcs(scores.ravel(), graph.dependents, chosen)
    deficits /= MARGIN
    likely = (ranks < _MAX_HEADS) & (deficits < _MAX_DEFICIT) | exhaustive
    likely[chosen] = True

    nodes = graph.nodes.copy()
    parents = np.concatenate(([-1], graph.heads[chosen]))
    arc_properties.describe_draft(nodes, parents)
    heads, dependents = graph.heads[likely], graph.dependents[likely]
    properties = arc_properties.draft_properties(
        nodes, heads, dependents, parents, ranks[likely], deficits[likely]
    )
    return Graph(nodes, heads, dependents, properties)


def _reach(treebank: Sequence[Sentence], tables: Sequence[Ints], tags: int) -> Ints:
    """For each kind of pair, the length past which too few are arcs to be worth a score."""
    longest = max(map(len, treebank))
    gains = np.zeros((tags + 1, tags + 1, 2, longest + 1))
    for sentence, nodes in zip(treebank, tables, strict=True):
        attached = np.array(
            [(word.head, word.id) for word in sentence.words if word.head], np.int64
        )
        right_heads, dependents = attached.reshape(-1, 2).T
        heads, upos = np.arange(1, len(nodes))[:, None], nodes[:, UPOS]
        kinds = upos[heads], upos[dependents], 1 * (heads < dependents), abs(heads - dependents)
        np.add.at(gains, kinds, (heads == right_heads) - _RAREST_ARC)
    # Neighbours are always in reach, so a tree always exists.
    reach: Ints = gains.cumsum(axis=3).argmax(axis=3) + 1
    return reach


def _known_tree(sentence: Sentence, graph: Graph, labels: Mapping[str | None, int]) -> KnownTree:
    """A word whose head is not annotated, or was pruned, teaches nothing."""
    right_heads = np.array([UNKNOWN if word.head is None else word.head for word in sentence.words])
    found = np.flatnonzero(graph.heads == right_heads[graph.dependents - 1])
    arcs = np.full(len(sentence), UNKNOWN)
    arcs[graph.dependents[found] - 1] = found
    return KnownTree(graph, arcs, np.array([labels.get(w.deprel, UNKNOWN) for w in sentence.words]))
