"""Pages are drawn from results written out here, so that no model decides what is tested."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace

import lxml.html
import pytest

from edgewise.core.errors import InputError, Source
from edgewise.core.events import Argument, Event, Extraction, SentenceSpan
from edgewise.core.procedure import Procedure, Section
from edgewise.core.sentence import Word
from edgewise.ordering.results import Alternative, Finding, Ordering, Precedence, Review
from edgewise.ordering.units import units_of
from edgewise.parsing.results import Parse, ParsedSentence
from edgewise.reports.html import html_page
from edgewise.reports.html.page import Page

STEPS = ("Serve the stew.", "Chop the leeks.", "Heat the oil.", "Fry the leeks.", "Add the stock.")
MARKUP = "</title></svg><script>alert(1)</script><img src=x> \"'&amp;"


def procedure(steps=STEPS, title="Stew", **fields) -> Procedure:
    """Each step is a verb, an article and an object."""
    events = tuple(
        Event(verb.lower(), (Argument(thing.rstrip(".")),), False, k, k, 0, len(verb))
        for k, (verb, _, thing) in enumerate(step.split(" ", 2) for step in steps)
    )
    sentences = tuple(SentenceSpan(k, 0, len(step)) for k, step in enumerate(steps))
    extraction = Extraction(events, sentences, (), "test")
    return Procedure(steps, title, extraction=extraction, **fields)


def fields(given: Procedure, unit="step") -> dict:
    units = tuple(units_of(given, unit))
    return {"procedure": given, "unit": unit, "units": units, "order": (1, 2, 3, 4, 0)}


def ordering(given=None, unit="step") -> Ordering:
    edges = tuple(Precedence(a, b, 0.9) for a, b in [(1, 3), (2, 3), (3, 4), (4, 0)])
    return Ordering(**fields(given or procedure(), unit), score=2, optimal=True, precedences=edges)


def review(given=None, reason="step 1 normally comes after step 5") -> Review:
    return Review(**fields(given or procedure()), findings=(Finding(0, 4, 0.97, reason),))


def sentence(thing="leeks", label="obj") -> ParsedSentence:
    rows = [
        ("Fry", "VERB", 0, "root"),
        ("the", "DET", 3, "det"),
        (thing, "NOUN", 1, label),
        ("in", "ADP", 5, "case"),
        ("oil", "NOUN", 1, "obl"),
    ]
    words = tuple(
        Word(k, form, form, upos, head=head, deprel=deprel)
        for k, (form, upos, head, deprel) in enumerate(rows, 1)
    )
    return ParsedSentence(words, changed=(5,), fired=(f"one {label} a verb",))


IN_ORDER = replace(review(), findings=(), order=(0, 1, 2, 3, 4))


def texts(page: str, path: str) -> list[str]:
    return [element.text_content() for element in lxml.html.fromstring(page).xpath(path)]


def test_an_ordering_shows_its_verbs_and_its_graph():
    page = html_page(ordering())
    assert texts(page, "//li//mark") == ["Chop", "Heat", "Fry", "Add", "Serve"]
    assert texts(page, "//*[@class='node']/text")[:2] == ["1 chop leeks", "2 heat oil"]
    edges = [text.partition(":")[0] for text in texts(page, "//*[@class='edge']/title")]
    assert edges == ["1 before 3", "2 before 3", "3 before 4", "4 before 5"]


def test_a_model_without_probabilities_shows_its_path_and_alternatives():
    second = Alternative((2, 1, 3, 4, 0), 1.5)
    page = html_page(replace(ordering(unit="event"), precedences=None, alternatives=(second,)))
    assert texts(page, "//*[@class='edge']/title")[0] == "1 before 2: comes next"
    assert texts(page, "//ul/li") == ["2 1 3 4 5 scores 0.50 less"]


def test_each_section_has_its_own_graph():
    given = procedure(sections=(Section("Base", 0, 3), Section("Broth", 3, 5)))
    edges = (Precedence(1, 0, 0.9), Precedence(3, 4, 0.9))
    page = html_page(replace(ordering(given), order=(1, 2, 0, 3, 4), precedences=edges))
    assert texts(page, "//h3") == ["Base", "Broth"]
    assert len(texts(page, "//svg")) == 2


@pytest.mark.parametrize(
    ("step", "move_to", "rows"), [(0, 4, "1 2 3 4 5 >1"), (3, 1, "1 >4 2 3 4 5")]
)
def test_a_move_is_shown_in_place(step, move_to, rows):
    page = html_page(replace(review(), findings=(Finding(step, move_to, 0.9, "why"),)))
    items = lxml.html.fromstring(page).xpath("//li[span]")
    assert [">" * (li.get("class") == "slot") + li[0].text for li in items] == rows.split()


def test_the_summary_counts_what_was_flagged_and_what_was_bad():
    assert "1 of 2 procedures to look at" in html_page([IN_ORDER, review()])
    assert "1 record could not be used" in Page("check").closing(good=1, bad=1, flagged=0)


def test_only_the_arcs_that_a_constraint_changed_are_marked():
    page = html_page(Parse((sentence(),)))
    assert texts(page, "//text[@class='label changed']") == ["obl"]
    assert texts(page, "//*[@class='badge']") == ["one obj a verb"]


def test_users_text_stays_text():
    steps = tuple(f"{MARKUP} {step}" for step in STEPS)
    given = procedure(
        steps, MARKUP, id=MARKUP, source=Source(MARKUP), sections=(Section(MARKUP, 0, 5),)
    )
    warned = replace(ordering(given), warnings=(MARKUP,))
    results = [warned, ordering(given, "event"), review(given, MARKUP), sentence(MARKUP, MARKUP)]
    page = html_page(results) + Page("check").error(InputError(MARKUP))
    assert not re.search("<script|<img", page)
    assert texts(page, "//h2")[0] == MARKUP


@pytest.mark.parametrize("result", [ordering(), review(), sentence(), Parse((sentence(),))])
def test_results_draw_themselves_in_a_notebook(result):
    cell = result._repr_html_()
    assert len(texts(cell, "//div[@class='edgewise']/article")) == 1
    selectors = re.findall(r"(?m)^\s*([^@\s/][^{}\n;]*)\{", texts(cell, "//style")[0])
    assert selectors
    assert all(selector.startswith(".edgewise") for selector in selectors)


MEASURE = """<script>
const boxes = selector => [...document.querySelectorAll(selector)].map(element => {
  const {left, top, right, bottom} = element.getBoundingClientRect();
  return {left, top, right, bottom, shown: element.checkVisibility()};
});
const found = Object.fromEntries(SELECTORS.map(selector => [selector, boxes(selector)]));
found.overflow = document.documentElement.scrollWidth - document.documentElement.clientWidth;
document.body.textContent = JSON.stringify(found);
</script>"""
SELECTORS = [
    *(".summary", ".review", ".untouched", ".untouched .step", ".misplaced", ".slot", ".move"),
    *(".node rect", ".node text", ".arcs text"),
]


@pytest.fixture(scope="module", params=[1200, 500], ids=["wide", "narrow"])
def drawn(request, tmp_path_factory):
    """Where Chromium puts things. The script that measures needs the page's policy lifted."""
    chromium = shutil.which("chromium") or pytest.skip("needs Chromium")
    folder = tmp_path_factory.mktemp("page")
    long_words = procedure(tuple(f"{step} {'W' * 90}" for step in STEPS))
    page = html_page([IN_ORDER, review(), ordering(long_words), sentence("韭葱" * 9, "obj:long")])
    page = re.sub('<meta http-equiv="Content-Security-Policy"[^>]*>', "", page)
    script = MEASURE.replace("SELECTORS", json.dumps(SELECTORS))
    (folder / "page.html").write_text(page + script, encoding="utf-8")
    is_root = os.name == "posix" and os.geteuid() == 0
    command = [
        *(chromium, "--headless", "--disable-gpu", "--dump-dom", "--no-first-run"),
        *("--disable-quic", "--disable-component-update", "--disable-sync"),
        *(["--no-sandbox"] if is_root else []),  # The sandbox does not work for root.
        *("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"),
        *(f"--user-data-dir={folder}", f"--window-size={request.param},900"),
        (folder / "page.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return json.loads(html.unescape(texts(dom, "//body")[0]))


def overlap(a, b) -> bool:
    across = a["left"] < b["right"] and b["left"] < a["right"]
    return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def test_in_a_browser_the_summary_leads_and_untouched_recipes_are_folded_last(drawn):
    tops = [drawn[selector][0]["top"] for selector in (".summary", ".review", ".untouched")]
    assert tops == sorted(tops)
    assert [box["shown"] for box in drawn[".untouched .step"]] == [False] * len(STEPS)
    assert drawn["overflow"] == 0


def test_in_a_browser_the_arrow_joins_the_step_to_its_slot(drawn):
    (arrow,), (step,), (slot,) = drawn[".move"], drawn[".misplaced"], drawn[".slot"]
    assert step["top"] < arrow["top"] < step["bottom"]
    assert slot["top"] < arrow["bottom"] < slot["bottom"]


def test_in_a_browser_labels_fit_and_do_not_collide(drawn):
    assert len(drawn[".node rect"]) == len(STEPS)
    for frame, label in zip(drawn[".node rect"], drawn[".node text"], strict=True):
        assert frame["left"] < label["left"] < label["right"] < frame["right"]
    for boxes in (drawn[".node rect"], drawn[".arcs text"]):
        assert not any(overlap(a, b) for k, a in enumerate(boxes) for b in boxes[:k])
