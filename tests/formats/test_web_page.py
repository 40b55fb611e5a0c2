import json

import pytest

STEPS = ("Chop the leeks.", "Salt & simmer.")


def step(text, **more):
    return {"@type": "HowToStep", "text": text, **more}


def page(data) -> str:
    return f'<!doctype html><script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    "instructions",
    [
        "Chop the leeks. Salt &amp; simmer.",
        "<ol><li>Chop the <b>leeks</b>.</li><li>Salt &amp;amp; simmer.</li></ol>",
        list(STEPS),
        [step(STEPS[1], position="10"), step(STEPS[0], position=9)],
        [step(STEPS[0], name="Chop"), {"@type": "HowToStep", "name": STEPS[1]}],
        {"@type": "ItemList", "itemListElement": [step(text) for text in STEPS]},
        [{"@type": "HowToSection", "name": "Soup", "itemListElement": list(map(step, STEPS))}],
    ],
)
@pytest.mark.parametrize("save", [page, json.dumps])
def test_shapes_of_instructions(one, instructions, save):
    recipe = {"@type": ["Recipe", "Thing"], "name": "Soup", "recipeInstructions": instructions}
    procedure = one("saved", save({"@graph": [{"@type": "WebSite", "name": "Site"}, recipe]}))
    assert (procedure.title, procedure.steps) == ("Soup", STEPS)


@pytest.mark.parametrize(
    "html",
    [
        page({"@type": "HowTo", "name": "Soup", "step": list(map(step, STEPS))}),
        '<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Soup</h1>'
        '<ol itemprop="recipeInstructions"><li>Chop the leeks.<li>Salt &amp; simmer.</ol></div>',
        "<h1>Soup</h1><h2>Method</h2><p>Chop the leeks.<p>Salt &amp; simmer.<h2>Comments</h2><p>Hi",
        "<h1>Soup</h1><nav><ol><li>Home</ol></nav><ol><li>Chop the leeks.<li>Salt & simmer.</ol>",
    ],
)
def test_kinds_of_markup(one, html):
    procedure = one("a.html", html)
    assert (procedure.title, procedure.steps) == ("Soup", STEPS)


def test_a_page_without_a_procedure_is_an_error(records):
    (error,) = records("a.html", "<html><h1>News</h1><ol><li>Rain today<li>Sun tomorrow</ol>")
    assert "no schema.org Recipe or HowTo" in error.cause
