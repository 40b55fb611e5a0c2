"""The features of the linear parser. A model file keeps the templates that it was trained with.

A term is `role.column`, with an optional offset: `head-1.upos` is the tag before the head's.
`lexicon.WORD_COLUMNS` and `arc_properties` define the columns.
"""

from typing import NamedTuple

from edgewise.parsing.arc_model import ArcTemplates


class Templates(NamedTuple):
    tags: tuple[str, ...]
    draft: ArcTemplates
    final: ArcTemplates


def _templates(text: str, *, each_with: tuple[str, ...] = ("",)) -> tuple[str, ...]:
    plain = [part.strip() for line in text.strip().splitlines() for part in line.split("|")]
    return tuple(f"{template} {extra}".strip() for template in plain for extra in each_with)


_TAGS = _templates("""
    bias | at.word | at.shape | at.usual | at.word at.shape | at.usual at.shape at-1.shape
    at.prefix1 | at.prefix2 | at.prefix3 | at.prefix5 | at.suffix2 at.shape
    at.suffix1 | at.suffix2 | at.suffix3 | at.suffix4 | at.cluster4 | at.cluster7 | at.cluster
    at-1.word | at-1.suffix2 | at-1.suffix3 | at-1.usual | at-1.cluster | at-1.suffix1
    at+1.word | at+1.suffix2 | at+1.suffix3 | at+1.usual | at+1.cluster | at+1.prefix1
    at-2.word | at-2.usual | at+2.word | at+2.usual | at+2.cluster7
    at-1.word at.word | at.word at+1.word | at-1.word at+1.word
    at-2.word at-1.word | at+1.word at+2.word | at-1.shape at.shape at+1.shape
    at.word at+1.usual | at-1.usual at.word | at.usual at+1.word | at-1.word at.usual
    at.usual at+1.usual at+2.usual | at-1.usual at.usual at+1.usual
    at.word at+1.usual at+2.usual | at-2.usual at-1.word at.usual
    at-1.cluster at.cluster | at.cluster at+1.cluster | at-2.cluster at-1.word
    at-1.word at.usual at+1.cluster | at.suffix2 at+1.usual
""")

# After McDonald, Crammer and Pereira (2005): each word alone, the pair, and their neighbours.
_ARCS = _templates(
    """
    head.word head.upos | head.tag | dep.word dep.upos | dep.tag
    head.upos dep.upos | head.tag dep.tag | head.word dep.tag | head.tag dep.word
    head.upos head+1.upos dep-1.upos dep.upos | head-1.upos head.upos dep-1.upos dep.upos
    head.upos head+1.upos dep.upos dep+1.upos | head-1.upos head.upos dep.upos dep+1.upos
    head.tag head+1.tag dep.upos | head-1.tag head.tag dep.upos
    head.upos dep-1.tag dep.tag | head.upos dep.tag dep+1.tag
    """,
    each_with=("arc.direction", "arc.distance"),
) + _templates(
    """
    head.word dep.word | head.prefix5 dep.prefix5 | head.cluster dep.cluster
    head.cluster dep.upos | head.upos dep.cluster
    head.upos head.suffix2 dep.upos dep.suffix2 | head.upos dep.upos dep.suffix2
    head.upos head.suffix3 dep.upos | head.upos dep.upos dep.suffix1
    head.upos dep-1.word dep.upos | head.upos dep.upos dep+1.word
    head-1.word head.upos dep.upos | head.upos head+1.word dep.upos
    head.upos dep-2.upos dep-1.upos dep.upos | head.upos dep.upos dep+1.upos dep+2.upos
    head-2.upos head-1.upos head.upos dep.upos | head.upos head+1.upos head+2.upos dep.upos
    head.upos dep.upos arc.rival_heads arc.rival_dependents
    head.upos dep.word arc.rival_heads | head.tag dep.tag arc.rival_heads
    head.shape head.upos dep.shape dep.upos
    """,
    each_with=("arc.direction",),
)

# What a draft tree says about the two words' surroundings. The scores stay edge-factored.
_GUIDED_ARCS = _templates("""
    arc.rank arc.deficit | arc.kinship arc.deficit | arc.crossings arc.kinship
    dep.upos arc.deficit | head.upos dep.upos arc.kinship | dep.upos arc.crossings
""") + _templates(
    """
    head.word dep.word | head.prefix5 dep.prefix5 | head.cluster dep.cluster
    head.tag dep.tag arc.distance | head.word dep.tag | head.tag dep.word
    head.upos head+1.upos dep-1.upos dep.upos | head-1.upos head.upos dep.upos dep+1.upos
    head.word dep.first_word dep.upos | head.cluster dep.first_word dep.upos
    head.upos dep.first_word dep.word | head.upos dep.first_word dep.cluster
    head.upos dep.first_word arc.distance | head.prefix5 dep.last_word dep.upos
    head.first_word head.upos dep.first_word dep.upos | head.first_word head.upos dep.word
    head.last_word head.upos dep.last_word dep.upos
    head.left_tags head.upos dep.upos | head.right_tags head.upos dep.upos
    head.tag dep.tag dep.left_tags | head.tag dep.tag dep.right_tags
    head.parent_upos head.upos dep.upos | head.parent_upos head.tag dep.tag dep.first_word
    head.parent_upos head.upos dep.word | head.parent_upos head.first_word head.upos dep.upos
    head.upos dep.upos arc.inner_upos | head.tag dep.tag arc.inner_upos
    head.upos dep.upos arc.outer_upos | head.upos dep.upos arc.inner_upos arc.outer_upos
    head.upos dep.word arc.inner_word | head.upos dep.first_word arc.inner_first
    head.upos dep.word arc.inner_upos | head.upos dep.word arc.outer_upos
    head.upos dep.first_word dep.upos arc.inner_upos | head.upos dep.upos arc.twins
    head.upos dep.upos dep.word_before | head.upos dep.upos dep.word_after
    head.upos dep.upos dep.upos_before dep.upos_after | head.upos head.word_before dep.word
    head.upos head.word_after dep.word
    """,
    each_with=("arc.direction",),
)

_LABELS = _templates(
    """
    head.tag | dep.tag | dep.word | head.word | head.upos dep.upos | head.tag dep.tag
    head.upos dep.upos arc.distance | head.upos dep.word | head.prefix5 dep.upos
    head.word dep.word | dep.cluster head.upos | head.cluster dep.upos
    dep.suffix1 dep.upos | dep.suffix2 dep.upos head.upos | dep.suffix3 | dep.prefix5
    head.suffix1 head.upos | head.suffix3 dep.upos | dep.shape head.shape
    dep-1.tag dep.tag | dep.tag dep+1.tag | dep-1.word | dep+1.word
    head-1.tag head.tag dep.upos | head.tag head+1.tag dep.upos | head-1.word dep.upos
    dep.first_word dep.upos head.upos | dep.last_word dep.upos | dep.near_word dep.tag
    dep.first_word head.prefix5 | dep.left_tags dep.upos head.upos | dep.right_tags dep.upos
    head.left_tags head.tag dep.upos | head.right_tags head.upos dep.upos
    head.first_word head.tag | head.near_word head.tag dep.upos
    head.parent_upos head.upos dep.upos | dep.word_before dep.upos
    arc.inner_upos arc.outer_upos dep.upos head.upos | arc.inner_word dep.upos
    arc.outer_word dep.upos | arc.twins dep.upos head.upos | arc.inner_first dep.first_word
    """,
    each_with=("arc.direction",),
)

_BETWEEN = ("head.upos dep.upos arc.direction", "head.upos dep.upos arc.distance")

# Where words are built of many parts, their endings carry the syntax.
_TAG_ENDINGS = _templates("""
    at.suffix5 | at.prefix4 | at.stem | at.stem at.suffix2 | at.prefix3 at.suffix1
    at.inner1 | at.inner2 | at.inner3 | at.skeleton | at+1.skeleton | at-1.skeleton
""")
_ARC_ENDINGS, _DRAFT_ENDINGS, _GUIDED_ENDINGS, _LABEL_ENDINGS = (
    _templates(text, each_with=("arc.direction",))
    for text in (
        """
        head.skeleton head.upos dep.skeleton dep.upos
        head.tag dep.skeleton dep.tag arc.distance
        """,
        "head.skeleton head.tag dep.upos arc.distance | head.prefix4 dep.skeleton",
        "head.skeleton head.parent_upos dep.upos | head.upos dep.skeleton arc.inner_upos",
        """
        dep.skeleton dep.upos head.upos | head.skeleton head.upos dep.upos | dep.suffix4
        head.skeleton dep.skeleton | dep.prefix3 dep.upos | head.prefix4 dep.suffix1
        """,
    )
)

ANY_LANGUAGE = Templates(
    _TAGS + _TAG_ENDINGS,
    ArcTemplates(_ARCS + _ARC_ENDINGS + _DRAFT_ENDINGS, _BETWEEN, labels=()),
    ArcTemplates(
        _GUIDED_ARCS + _ARC_ENDINGS + _GUIDED_ENDINGS, _BETWEEN[:1], _LABELS + _LABEL_ENDINGS
    ),
)
FEW_ENDINGS = Templates(
    _TAGS,
    ArcTemplates(_ARCS, _BETWEEN, labels=()),
    ArcTemplates(_GUIDED_ARCS, _BETWEEN[:1], _LABELS),
)
"""Quicker, for the bundled English model."""
