"""A dependency tree as an arc diagram."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from edgewise.core.sentence import Sentence, Word
from edgewise.parsing.results import ParsedSentence
from edgewise.reports.html.graph import arrowhead
from edgewise.reports.html.text import escaped, text_width

_WORD_SIZE, _LABEL_SIZE = 15, 11
_LEVEL, _CORNER, _GAP, _TOP = 24, 9, 16, 18
_UNDER_ARCS = 42
_SMALLEST_SCALE = 0.72  # A long sentence shrinks to fit so far, and then scrolls.


def sentence_html(sentence: Sentence) -> str:
    """One entry of a page, with the arcs that a constraint changed marked."""
    parsed = sentence if isinstance(sentence, ParsedSentence) else ParsedSentence(sentence.words)
    remarks = [f'<span class="badge">{escaped(rule)}</span>' for rule in parsed.fired]
    if not parsed.optimal:
        remarks.append('<span class="badge unsure">not proved best</span>')
    place = sentence.metadata("sent_id") or str(sentence.source or "")
    return (
        f'<article class="sentence"><header><h2 dir="auto">{escaped(sentence.text)}</h2> '
        f'<span class="source">{escaped(place)}</span>{"".join(remarks)}</header>'
        f'<div class="scroll">{_diagram(sentence.words, parsed.changed)}</div></article>\n'
    )


def _diagram(words: Sequence[Word], changed: Sequence[int]) -> str:
    xs, width = _centres(words)
    levels = _levels(words)
    floor = _TOP + _LEVEL * (1 + max(levels.values(), default=0))
    drawn = []
    for word in words:
        kind = "arc changed" if word.id in changed else "arc"
        if word.head == 0:
            drawn.append(f'<g class="{kind}">{_root(xs[word.id], floor)}</g>')
        elif word.head is not None:
            drawn.append(f'<g class="{kind}">{_arc(word, word.head, xs, levels, floor)}</g>')
    # Labels go on top, so that no later arc strikes one through.
    drawn += _labels(words, changed, xs, levels, floor)
    drawn += (_word(word, xs[word.id], floor) for word in words)
    return (
        f'<svg class="arcs" role="img" aria-label="Dependency tree" width="{width:.0f}" '
        f'viewBox="0 0 {width:.0f} {floor + _UNDER_ARCS}" '
        f'style="min-width:{_SMALLEST_SCALE * width:.0f}px">{"".join(drawn)}</svg>'
    )


def _centres(words: Sequence[Word]) -> tuple[dict[int, float], float]:
    """The middle of each word, leaving room for the label of an arc between neighbours."""
    widths = [
        _GAP + max(text_width(word.form, _WORD_SIZE), text_width(word.upos or "", _LABEL_SIZE))
        for word in words
    ]
    steps = [width / 2 + 8 for width in widths[:1]]
    for k in range(1, len(words)):
        left, right = words[k - 1], words[k]
        between = [a.deprel for a, b in ((left, right), (right, left)) if a.head == b.id]
        room = text_width(max(filter(None, between), key=len, default=""), _LABEL_SIZE) + 36
        steps.append(max((widths[k - 1] + widths[k]) / 2, room))
    xs = dict(zip((word.id for word in words), accumulate(steps), strict=True))
    return xs, sum(steps) + sum(widths[-1:]) / 2 + 8


def _levels(words: Sequence[Word]) -> dict[int, int]:
    """How high each word's arc rises: above every shorter one that it overlaps."""
    highest = [0] * (len(words) + 1)  # Over the gap after each word.
    levels = {}
    spans = [(min(w.id, w.head), max(w.id, w.head), w.id) for w in words if w.head]
    for left, right, dependent in sorted(spans, key=lambda span: span[1] - span[0]):
        levels[dependent] = 1 + max(highest[left:right], default=0)
        highest[left:right] = [levels[dependent]] * (right - left)
    return levels


def _foot(word: Word, head: int, xs: dict[int, float], level: int) -> float:
    """Arcs leave a head beside the one that arrives there, the lowest farthest out."""
    return xs[head] + (1 if word.id > head else -1) * max(5, 14 - 3 * level)


def _arc(word: Word, head: int, xs: dict[int, float], levels: dict[int, int], floor: int) -> str:
    start, end = _foot(word, head, xs, levels[word.id]), xs[word.id]
    top, turn = floor - _LEVEL * levels[word.id], _CORNER if end > start else -_CORNER
    path = (
        f"M{start:.0f} {floor}V{top + _CORNER}q0 {-_CORNER} {turn} {-_CORNER}"
        f"H{end - turn:.0f}q{turn} 0 {turn} {_CORNER}V{floor - 5}"
    )
    return f'<path d="{path}"/>{arrowhead(end, floor)}'


def _root(x: float, floor: int) -> str:
    return f'<path d="M{x:.0f} {_TOP}V{floor - 5}"/>{arrowhead(x, floor)}'


def _labels(
    words: Sequence[Word],
    changed: Sequence[int],
    xs: dict[int, float],
    levels: dict[int, int],
    floor: int,
) -> Iterator[str]:
    for word in words:
        if word.head is None:
            continue
        x, y = xs[word.id], _TOP - 5
        if word.head:
            level = levels[word.id]
            x, y = (x + _foot(word, word.head, xs, level)) / 2, floor - _LEVEL * level - 4
        kind = "label changed" if word.id in changed else "label"
        yield f'<text class="{kind}" x="{x:.0f}" y="{y}">{escaped(word.deprel or "")}</text>'


def _word(word: Word, x: float, floor: int) -> str:
    details = " · ".join(filter(None, (word.lemma, word.xpos, word.feats)))
    return (
        f'<g class="word"><title>{escaped(details)}</title>'
        f'<text x="{x:.0f}" y="{floor + 18}">{escaped(word.form)}</text>'
        f'<text class="tag" x="{x:.0f}" y="{floor + 35}">{escaped(word.upos or "")}</text></g>'
    )
