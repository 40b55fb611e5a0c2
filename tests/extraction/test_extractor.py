import pytest

import edgewise


def verbs(text):
    return [text[event.start : event.end].lower() for event in edgewise.extract_events(text).events]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Brown the tofu. Season with miso. Top with chives.", "brown season top"),
        ("OIL A WIDE TRAY. SPOON THE RICE ONTO IT AND CHILL FOR 2 HOURS.", "oil spoon chill"),
        (
            "Wash, trim and halve the leeks. Cover and simmer; drain.",
            "wash trim halve cover simmer drain",
        ),
        ("Flour board. Roll dough thin. Brush edges with milk.", "flour roll brush"),
        ("Put the diced turnips on a warmed plate. Let them rest.", "put rest"),
        ("Heat the oven to 350 F. Add 2 tbsp. butter and 1 1/2 cups oats.", "heat add"),
        ("You should begin to  grate the beets.", "grate"),
    ],
)
def test_verbs_of_recipe_english(text, expected):
    assert verbs(text) == expected.split()


def test_arguments_particles_and_negation():
    found = edgewise.extract_events(
        ["Put leeks, kale and rice in a pot.", "Pour off the fat. Don't stir."]
    )
    assert [(str(event), event.step, event.sentence) for event in found.events] == [
        ("put(leeks, kale, rice, in pot)", 0, 0),
        ("pour off(fat)", 1, 1),
        ("not stir()", 1, 2),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stir until the sugar dissolves.", [("stir", "until", "dissolve")]),
        ("When the water boils, add the rice.", [("add", "when", "boil")]),
        ("Wash the kale, dry it, then chop it.", [("dry", "then", "chop")]),
        ("Whisk the custard as it cools.", [("whisk", "as", "cool")]),
        ("Chop the dill and use it as a garnish.", []),
    ],
)
def test_linkages(text, expected):
    found = edgewise.extract_events(text)
    names = [event.predicate for event in found.events]
    assert [(names[x.head], x.connective, names[x.dependent]) for x in found.linkages] == expected


def test_batches_equal_single_procedures_and_keep_given_events():
    extractor = edgewise.Extractor()
    given = edgewise.Extraction((), (), (), "another")
    procedures = [
        edgewise.Procedure(("Boil the eggs.", "")),
        edgewise.Procedure(("Peel them.",), extraction=given),
        edgewise.Procedure(("Salt.", "Serve cold.")),
    ] * 8
    extractions = [procedure.extraction for procedure in extractor.extract_all(procedures)]
    assert extractions == list(map(extractor.extract, procedures))
    assert [one.extractor for one in extractions[:2]] == [extractor.name, "another"]
