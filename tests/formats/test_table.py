import pytest

STEPS = ("Chop, finely.", "Fry.")


@pytest.mark.parametrize(
    "text",
    [
        'title,directions\nHash,"Chop, finely. Fry."\n',
        'Name;Method\nHash;"1. Chop, finely.\n2. Fry."\n',
        "title\tsteps\nHash\tChop, finely.|Fry.\n",
        ',title,directions\n0,Hash,"[""Chop, finely."", ""Fry.""]"\n',
        "title,steps\nHash,\"['Chop, finely.', 'Fry.']\"\n",
        'sep=;\nMy recipes;;\n;;\n Title ;Directions;\nHash;"Chop, finely. Fry.";\n;;\n',
        'recipe,step,instruction\nHash,1,"Chop, finely."\nHash,2,Fry.\n',
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "export"])
def test_ways_of_saving_a_table(one, name, text):
    procedure = one(name, text)
    assert (procedure.title, procedure.steps) == ("Hash", STEPS)


def test_rows_of_steps_are_gathered_by_recipe(records):
    found = records("a.csv", "recipe,step no,directions\nA,1,Chop.\nA,2,Fry.\nB,1,Boil. Drain.\n")
    assert [(p.steps, p.source.line) for p in found] == [
        (("Chop.", "Fry."), 2),
        (("Boil. Drain.",), 4),
    ]


def test_columns_can_be_named(one):
    procedure = one("a.csv", "sku,todo\n007,Chop. Fry.\n", steps_field="todo", id_field="sku")
    assert (procedure.id, procedure.steps) == ("007", ("Chop.", "Fry."))


def test_without_a_column_of_steps_the_others_are_listed(records):
    (error,) = records("a.csv", "sku,todo\n1,Chop.\n")
    assert "the first row has sku, todo; name one with --steps-field" in error.cause


@pytest.mark.parametrize(
    ("row", "cause"), [('B,"Boil', "not closed"), ("B,Boil, then drain", "3 cells under 2")]
)
def test_a_bad_row_costs_no_other(records, row, cause):
    first, error, last = records("a.csv", f"title,steps\nA,Chop.\n{row}\nC,Fry.\n")
    assert (first.title, error.source.line, last.title) == ("A", 3, "C")
    assert cause in error.cause
