import pytest

from edgewise.core.errors import InputError
from edgewise.core.procedure import Section
from edgewise.formats import read_text

STEPS = ("Boil the water.", "Add the pasta.", "Drain it.")


@pytest.mark.parametrize(
    "text",
    [
        "Boil the water.\nAdd the pasta.\nDrain it.",
        "Boil the water.\n\n\nAdd the pasta.\n\nDrain it.\n",
        "Boil the water. Add the pasta. Drain it.",
        "1. Boil the water.\n2. Add the pasta.\n3. Drain it.",
        "1) Boil the water. 2) Add the pasta. 3) Drain it.",
        "1 Boil the water.\n2 Add the pasta.\n3 Drain it.",
        "I. Boil the water.\nII. Add the pasta.\nIII. Drain it.",
        "Step 1: Boil the water.\nStep 2 - Add the pasta.\nSTEP THREE. Drain it.",
        "Step 1\nBoil the water.\n\nStep 2\nAdd the pasta.\n\nStep 3\nDrain it.",
        "• Boil the water.\n• Add the\n  pasta.\n• Drain it.",
        "[ ] Boil the water.\n[x] Add the pasta.\n[ ] Drain it.",
        "\x1b[32m1. Boil the water.\x1b[0m\n2. Add the pasta.\n3. Drain it.",
        "Boil the water. Add the pasta. Drain it. Serves 4. Source: my aunt Ida.",
        "Boil the water.\nAdd the pasta.\nDrain it.\nPer serving: 200 calories, 1 g fat",
    ],
)
def test_every_way_of_marking_steps_gives_the_same_steps(text):
    assert read_text(text).steps == STEPS


@pytest.mark.parametrize(
    "above",
    [
        "Plain Pasta\n",
        "Plain Pasta\n===========\n\nIngredients\n-----------\npasta\nwater\n\nMethod\n------\n",
        "Plain Pasta\nServes 4\nPrep time: 5 min\n\n200 g pasta\n2 l water\nSalt and pepper\n\n",
        "Plain Pasta\n\nYou will need:\n- pasta\n- water\n\n",
        "Title: Plain Pasta\n\nThis was all that we had on Fridays.\n\n",
    ],
)
def test_what_stands_above_the_directions_is_no_step(above):
    procedure = read_text(above + "\n".join(STEPS))
    assert (procedure.title, procedure.steps) == ("Plain Pasta", STEPS)


@pytest.mark.parametrize(
    "first", ["Preheat oven", "Serve Hot", "The sauce should be thick.", "2 eggs go in at the end."]
)
def test_an_odd_first_step_is_not_taken_for_a_title(first):
    assert read_text("\n".join([first, *STEPS])).steps == (first, *STEPS)


def test_step_numbers_are_no_evidence_of_order():
    assert read_text("3. Drain it.\n1. Boil the water.\n2. Add the pasta.").steps[0] == "Drain it."


def test_a_number_that_wrapping_put_first_on_a_line_starts_no_step():
    text = (
        "Bake the loaf until the thermometer reads at least\n200. Cool it on a rack.\n\nSlice it."
    )
    assert read_text(text).steps == (
        "Bake the loaf until the thermometer reads at least 200. Cool it on a rack.",
        "Slice it.",
    )


def test_a_word_broken_at_its_hyphen_is_joined():
    text = "Fry the leeks gently over a medium-\nlow heat.\n\nServe."
    assert read_text(text).steps[0] == "Fry the leeks gently over a medium-low heat."


def test_all_lines_under_a_step_label_are_one_step():
    text = "Step 1\nBoil the water.\nSalt it.\n\nStep 2\nAdd the pasta."
    assert read_text(text).steps == ("Boil the water. Salt it.", "Add the pasta.")


def test_headings_become_sections():
    procedure = read_text("For the cake:\n1. Mix.\n2. Bake.\nFor the glaze:\n1. Melt.\n2. Pour.")
    assert procedure.steps == ("Mix.", "Bake.", "Melt.", "Pour.")
    assert procedure.sections == (Section("For the cake", 0, 2), Section("For the glaze", 2, 4))


def test_several_recipes_in_one_file(records):
    recipe = "{}\n\nIngredients\n1 egg\n\nMethod\n1. Crack the egg.\n2. {} it.\n\n"
    found = records("eggs.txt", recipe.format("Fried Egg", "Fry") + recipe.format("Baked", "Bake"))
    assert [(p.title, p.steps[1], p.source.line) for p in found] == [
        ("Fried Egg", "Fry it.", 1),
        ("Baked", "Bake it.", 10),
    ]


def test_ingredients_alone_are_an_error():
    with pytest.raises(InputError, match="no directions"):
        read_text("Ingredients\n2 eggs\n1 cup milk\n")
