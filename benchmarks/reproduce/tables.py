"""The parts of the reproduction. Each yields lines of Markdown."""

from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.reproduce.archive import NAMES, SPLITS
from benchmarks.reproduce.experiments import BEST, LARGE, SMALL
from edgewise.ordering import metrics
from edgewise.ordering.paper import Settings
from edgewise.ordering.paper.model import WORD

GLOBAL = replace(BEST, features="full")
GREEDY = Settings(method="greedy-prc", limit=SMALL)
LOGLIN = Settings(method="greedy-loglin", limit=SMALL)
FR = replace(BEST, features="fr")
FR_LIM = replace(GLOBAL, reference_limit=SMALL)
# Among so many searches a few are long. Counting their work, not seconds, gives one result.
GLOBAL_58K = Settings(limit=LARGE)

COLUMNS = {"acc2_micro": "MI", "acc2_macro": "MA", "acc3": "acc3", "acc4": "acc4", "exact": "EXACT"}

# Each row has our settings, then the paper's figures.
TABLE_2 = {
    "4K GLOBAL-PRC, Fr+Lex": (BEST, (71.2, 77.7, 44.7, 27.9, 35.1)),
    "4K GLOBAL-PRC, Full": (GLOBAL, None),
    "4K GREEDY-PRC": (GREEDY, (60.8, 68.0, 30.6, 15.0, 20.4)),
    "4K GREEDY-LOGLIN": (LOGLIN, (65.6, 71.5, 35.8, 18.7, 21.0)),
    "58K GLOBAL-PRC": (GLOBAL_58K, (68.9, 76.4, 41.3, 24.8, 34.4)),
    "58K GREEDY-PRC": (replace(GREEDY, limit=LARGE), (60.7, 67.8, 30.6, 15.2, 20.5)),
    "58K GREEDY-LOGLIN": (replace(LOGLIN, limit=LARGE), (66.3, 72.4, 36.6, 19.4, 21.3)),
    "RANDOM": (None, (50.0, 51.2, 16.7, 4.2, 0.5)),
}
TABLE_3 = {  # with beta 30, then beta 5
    "FrLim": (FR_LIM, (55.9, 61.5, 21.6, 6.9, 8.2), (55.1, 60.9, 20.9, 6.5, 8.2)),
    "Fr": (FR, (68.7, 75.9, 40.6, 23.9, 31.7), (65.9, 74.2, 36.0, 19.3, 30.4)),
    "Fr+Lex": (BEST, (68.9, 76.2, 40.7, 23.8, 32.1), (66.2, 74.3, 36.8, 20.4, 30.7)),
    "Full": (GLOBAL, (68.4, 76.0, 39.9, 23.1, 31.8), (66.3, 74.5, 36.9, 20.4, 30.4)),
}
VARIATIONS = {
    "GLOBAL-PRC": (GLOBAL, None),
    "GLOBAL-PRC, decoded greedily": (GLOBAL, "greedy"),
    "GLOBAL-PRC, two-hop feature": (replace(GLOBAL, two_hop=True), None),
    "GLOBAL-PRC, counts from 58,038 recipes": (replace(GLOBAL, reference_limit=LARGE), None),
    "GLOBAL-PRC, own counts kept": (replace(GLOBAL, keep_own_counts=True), None),
    "GLOBAL-PRC, FrLim, own counts kept": (replace(FR_LIM, keep_own_counts=True), None),
    "GLOBAL-PRC, 58K": (GLOBAL_58K, None),
    "GREEDY-PRC": (GREEDY, None),
    "GREEDY-PRC, decoded exactly": (GREEDY, "exact"),
    "GREEDY-LOGLIN": (LOGLIN, None),
    "GREEDY-LOGLIN, decoded exactly": (LOGLIN, "exact"),
    "GREEDY-LOGLIN, among unplaced events": (replace(LOGLIN, among_unplaced=True), None),
}
PAPER_CONNECTIVES = ("until", "then", "before", "when", "as")


def corpus(experiments):
    def count():
        splits = [experiments.recipes(split) for split in SPLITS]
        recipes = [recipe for split in splits for recipe in split]
        steps = (step for recipe in recipes for step in recipe.steps)
        return {
            "sizes": list(map(len, splits)),
            "events": sum(len(recipe.extraction.events) for recipe in recipes),
            "tokens": sum(len(WORD.findall(step)) for step in steps),
            "links": Counter(link.connective for r in recipes for link in r.extraction.linkages),
        }

    counts = experiments.kept("corpus", count)
    sizes, events, links = counts["sizes"], counts["events"], Counter(counts["links"])
    top_share = sum(links[word] for word in PAPER_CONNECTIVES) / max(links.total(), 1)
    seen = " / ".join(f"{np.mean(experiments.seen(split)):.1%}" for split in ("dev", "test"))
    yield from table(
        "The corpus",
        ["", "Here", "Paper"],
        ["Files", len(NAMES), 139],
        ["Recipes", f"{sum(sizes):,}", "73,484"],
        ["Train / dev / test", " / ".join(f"{n:,}" for n in sizes), "58,038 / 7,667 / 7,779"],
        ["Seen in train: dev / test", seen, ""],
        ["Words and punctuation", f"{counts['tokens'] / 1e6:.2f}M", "11.05M"],
        ["Events", f"{events / 1e6:.2f}M", "1.02M"],
        ["Events a recipe", f"{events / sum(sizes):.1f}", 13.8],
        ["Linkages a recipe", f"{links.total() / sum(sizes):.2f}", 0.5],
        ["Connectives", len(links), 28],
        [f"Share of {', '.join(PAPER_CONNECTIVES)}", f"{top_share:.1%}", "over 95%"],
    )


def table_2(experiments):
    figures = {name: experiments.figures(row[0], "test") for name, row in TABLE_2.items()}
    yield from table(
        "Table 2: test, with the paper's figures in brackets",
        ["", *COLUMNS.values()],
        *([name, *beside(figures[name]["all"], row[1])] for name, row in TABLE_2.items()),
    )
    yield ""
    yield from table(
        "Table 2: 95% intervals, and seen and unseen recipes (MI / MA / EXACT)",
        ["", "MI", "MA", "Seen", "Unseen"],
        *(
            [name, *intervals(own["all"]), brief(own["seen"]), brief(own["unseen"])]
            for name, own in figures.items()
        ),
    )
    tested = figures["RANDOM"]["all"]
    cut = sum(experiments.decoded(row[0], "test")["cut"] for row in TABLE_2.values())
    yield ""
    recipes, events = tested["procedures"], tested["mean_units"]
    yield f"- {recipes:,} recipes have two events or more, {events:.1f} on average."
    yield f"- Exact searches, in training or on test, that ended without proof: {cut}."
    small, large = (experiments.decoded(one, "test")["ranks"] for one in (GLOBAL, GLOBAL_58K))
    seen = np.array(experiments.seen("test"))
    for name, chosen in (("all", seen | True), ("seen", seen), ("unseen", ~seen)):
        yield f"- MA of 58K less 4K, both Full, on {name}: {paired_gain(small, large, chosen)}."


def table_3(experiments):
    rows = []
    for name, (settings, long, short) in TABLE_3.items():
        hasty = replace(settings, time_limit=5)
        figures = experiments.figures(hasty, "dev")
        if experiments.decoded(hasty, "dev")["cut"]:
            patient = experiments.figures(settings, "dev")
            rows.append([f"{name}, β 30", *beside(patient["all"], long), brief(patient["unseen"])])
            rows.append([f"{name}, β 5", *beside(figures["all"], short), brief(figures["unseen"])])
        else:
            both = [f"{a}, {b}" for a, b in zip(long, short, strict=True)]
            rows.append([name, *beside(figures["all"], both), brief(figures["unseen"])])
    yield from table(
        "Table 3: 4K GLOBAL-PRC on dev, with the paper's figures for β 30 and β 5 in brackets",
        ["", *COLUMNS.values(), "Unseen"],
        *rows,
    )
    if len(rows) == len(TABLE_3):
        yield "\nEvery search was proved within 5 s, so the two values of β coincide."


def binary_task(experiments):
    figures = experiments.binary_task(BEST, "test")
    yield from table(
        "The binary task: the written order against a shuffled one, on test",
        ["", "All", "Seen", "Unseen", "Paper"],
        ["4K GLOBAL-PRC, Fr+Lex", *(percent(one["binary"]) for one in figures.values()), 93],
    )


def edges(experiments):
    ranked = experiments.model(BEST).edges(min_frequency=20)
    yield from table(
        "The best and worst edges of 4K GLOBAL-PRC, Fr+Lex, among those met 20 times on dev",
        ["Best", "Score", "Worst", "Score"],
        *(
            [cell for e in pair for cell in (f"{e.first} → {e.second}", f"{e.score:.1f}")]
            for pair in zip(ranked[:20], ranked[::-1], strict=False)
        ),
    )


def variations(experiments):
    figures = {name: experiments.figures(s, "dev", d) for name, (s, d) in VARIATIONS.items()}
    yield from table(
        "Variations on dev (MI / MA / EXACT); 4K and Full unless stated",
        ["", "All", "Seen", "Unseen"],
        *([name, *map(brief, own.values())] for name, own in figures.items()),
    )


PARTS = {part.__name__: part for part in (corpus, table_2, table_3, binary_task, edges, variations)}


def paired_gain(before, after, chosen):
    """The mean gain in a recipe's acc2, with its 95% interval by a paired bootstrap."""
    gains = [
        metrics.accuracy([new]) - metrics.accuracy([old])
        for old, new, wanted in zip(before, after, chosen, strict=True)
        if wanted and len(old) >= 2
    ]
    if not gains:
        return "no recipes"
    gains, rng = np.array(gains), np.random.default_rng(0)
    means = [rng.choice(gains, len(gains)).mean() for _ in range(1000)]
    low, high = np.quantile(means, [0.025, 0.975])
    return f"{gains.mean():+.2f} ({low:+.2f} to {high:+.2f})"


def table(title, header, *rows):
    yield f"### {title}\n"
    for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        yield f"| {' | '.join(map(str, row))} |"


def beside(figures, published):
    cells = [percent(figures[name]) for name in COLUMNS]
    return [f"{a} ({b})" for a, b in zip(cells, published, strict=True)] if published else cells


def brief(figures):
    return " / ".join(percent(figures[name]) for name in ("acc2_micro", "acc2_macro", "exact"))


def intervals(figures):
    return ["{:.1f}–{:.1f}".format(*figures["intervals"][n]) for n in ("acc2_micro", "acc2_macro")]


def percent(value):
    return "none" if value is None else f"{value:.1f}"
