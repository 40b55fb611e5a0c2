import textwrap

import pytest

from edgewise.core.errors import InputError

HEADER = """\
MMMMM----- Recipe via Meal-Master (tm) v8.05

      Title: Leek Soup
 Categories: Soups
      Yield: 4 Servings

      2 lg Leeks, washed and
           -sliced
      1 qt Stock

"""
STEPS = ("Soften the leeks in butter.", "Add the stock and simmer.")
BODY = " ".join(STEPS)


def recipe(*paragraphs: str) -> str:
    wrapped = (textwrap.indent(textwrap.fill(text, 66), "  ") for text in paragraphs)
    return HEADER + "\n  \n".join(wrapped) + "\n\nMMMMM\n"


def test_a_recipe_has_its_parts(one):
    procedure = one("a.mmf", recipe(BODY))
    assert (procedure.title, procedure.steps) == ("Leek Soup", STEPS)
    assert procedure.ingredients == ("2 lg Leeks, washed and sliced", "1 qt Stock")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("MMMMM", "-----"),
        ("\nMMMMM\n", ""),
        ("      Yield: 4 Servings\n", ""),
        ("      Yield: 4 Servings", "   Servings:  4"),
        ("MMMMM----- Recipe via Meal-Master (tm) v8.05\n", ""),
        ("      1 qt Stock", "      1 qt Stock".ljust(41) + "      1 ts Salt"),
        ("      1 qt Stock", "MMMMM-------------BROTH-------------\n      1 qt Stock"),
        ("simmer.", "simmer.\x14"),
        ("\nMMMMM\n", "\nMMMMM\n\x1a"),
    ],
)
def test_variants_of_the_format(one, old, new):
    procedure = one("unnamed", recipe(BODY).replace(old, new))
    assert (procedure.title, procedure.steps, procedure.sections) == ("Leek Soup", STEPS, ())


@pytest.mark.parametrize(
    "paragraphs",
    [
        ("This is the soup that my uncle loved best. It is delicious.", BODY),
        ("I found this in an old book. " + BODY,),
        ("* or use 3 onions ** home-made, if possible", BODY),
        ("2 tb butter 1 ts salt", BODY),
        ("Leek Soup", BODY),
        (BODY + " Hope you like it!",),
        (BODY + " My children ask for it every week.",),
        (BODY, "The Harbour Kitchen"),
        (BODY, "Mrs. Ada B. Cook"),
        (BODY, "Pat Bloggs"),
        ("butter 2 tb oil 1 ts salt " + BODY,),
        (BODY, "From: cook@example.org Date: 4 May 1996"),
        (BODY, "Serves 4. Per serving: 90 calories, 4 g fat. Typed by Jo."),
        (BODY, "NOTES:", "* Leeks were first grown in Egypt, and are sold everywhere."),
    ],
)
def test_what_typists_left_around_the_directions_is_dropped(one, paragraphs):
    assert one("a.mmf", recipe(*paragraphs)).steps == STEPS


@pytest.mark.parametrize(
    "sentence",
    [
        "The soup can be frozen for a month.",
        "Spatchcock the hen meanwhile.",
        "Do not let it boil, or it will curdle.",
        "If it is too thick, add water.",
        "The next day reheat it gently.",
    ],
)
def test_unusual_directions_stay_at_either_end(one, sentence):
    assert one("a.mmf", recipe(BODY, sentence)).steps == (BODY, sentence)
    assert one("a.mmf", recipe(sentence, BODY)).steps == (sentence, BODY)


def test_directions_filed_as_ingredients_are_found(one):
    lines = textwrap.indent(textwrap.fill(BODY, 26, subsequent_indent="-"), " " * 11)
    procedure = one("a.mmf", HEADER.rstrip() + f"\n{lines}\n\nMMMMM\n")
    assert (procedure.steps, procedure.ingredients[-1]) == (STEPS, "1 qt Stock")


def test_a_line_cut_short_before_an_amount_goes_on(one):
    text = HEADER + "  Add the stock. Simmer\n  20 minutes.\n\nMMMMM\n"
    assert one("a.mmf", text).steps == ("Add the stock.", "Simmer 20 minutes.")


def test_run_in_headings_become_sections(one):
    procedure = one("a.mmf", recipe("SOUP: " + BODY, "CROUTONS Fry the bread."))
    assert procedure.steps == (BODY, "Fry the bread.")
    assert [section.title for section in procedure.sections] == ["SOUP", "CROUTONS"]


def test_mail_and_a_recipe_without_directions_cost_no_other(records):
    text = recipe(BODY) + "Subject: soups\nStir in your replies below.\n" + recipe() + recipe(BODY)
    first, empty, last = records("a.mmf", text)
    assert first.steps == last.steps == STEPS
    assert isinstance(empty, InputError)
    assert (empty.source.line, empty.cause) == (16, '"Leek Soup" has no directions')
