import pytest

STEPS = ("Chop the leeks.", "Simmer them.")


@pytest.mark.parametrize(
    "text",
    [
        "# Soup\n\n## Ingredients\n- leeks\n\n## Method\n1. Chop the **leeks**.\n1. Simmer them.\n",
        "---\ntitle: Soup\ntags: [a]\n---\n\n- Chop the [leeks](x.md).\n- Simmer\n  them.\n",
        "# Soup\n![bowl](a)\n\nGood in winter.\n## Directions\nChop the leeks.\n\nSimmer them.",
        "# Soup\n\n- 2 leeks\n- 1 l stock\n\n---\n\nChop the leeks.\n\nSimmer them.\n",
        "# Soup\n## Step 1\nChop the leeks.\n## Step 2: Cooking\nSimmer them.\n",
        "# Soup\n**Method**\n1. Chop the leeks.\n2. Simmer them.\n\n> Tip: salt\n\n<!-- draft -->",
        "# Soup\n## Steps\n1. Chop the leeks.\n2. Simmer them.\n## Notes\n- Use a big pot.\n",
    ],
)
def test_only_the_directions_are_steps(one, text):
    procedure = one("soup.md", text)
    assert (procedure.title, procedure.steps) == ("Soup", STEPS)


def test_subheadings_of_the_directions_are_sections(one):
    procedure = one("a.md", "# Pie\n## Method\n### Crust\n1. Rub.\n2. Roll.\n### Filling\n1. Stew.")
    assert [(s.title, s.start, s.end) for s in procedure.sections] == [
        ("Crust", 0, 2),
        ("Filling", 2, 3),
    ]


def test_details_stay_with_their_step(one):
    text = "1. Chop the leeks.\n\n   Go slowly.\n2. Simmer them.\n   - Stir often.\n"
    assert one("a.md", text).steps == ("Chop the leeks. Go slowly.", "Simmer them. Stir often.")
