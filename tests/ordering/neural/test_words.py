import pytest

from edgewise.core.events import Argument, Event
from edgewise.ordering.neural.words import Ingredients, stem, words_of, words_of_event


@pytest.mark.parametrize("number", ["", "3. ", "3) ", "Step 3: ", "(3) "])
def test_a_step_number_gives_nothing_away(number):
    assert words_of(f"{number}Sauté 1/2 onion, then STIR.") == (
        *("saute", "1/2", "onion", ",", "then", "stir"),
    )


def test_forms_of_a_word_share_a_stem():
    assert len({stem(word) for word in ("chop", "chops", "chopped", "chopping")}) == 1
    assert stem("berry") == stem("berries") != stem("beer")


def test_an_event_reads_as_a_clause():
    arguments = (Argument("sauce", None, "nsubj"), Argument("pan", "in", "obl"))
    assert words_of_event(Event("boil", arguments, True)) == ("sauce", "not", "boil", "in", "pan")


def test_a_clause_spans_the_ingredients_that_it_names():
    ingredients = Ingredients(["1 cup white sugar", "2 eggs, beaten", "1 cup brown sugar"])
    assert ingredients.clause(words_of("Beat the egg with the brown sugar")).span == (1, 2)
    assert ingredients.clause(words_of("Bake well")).span is None
