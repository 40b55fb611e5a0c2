import json

import pytest

from edgewise.formats.boilerplate import without_boilerplate


@pytest.mark.parametrize(
    "extra",
    [
        "Serves 4 to 6.",
        "Makes about 2 dozen.",
        "Yield: 1 loaf",
        "Eight 6-ounce servings.",
        "Per serving: 120 calories, 3 g fat.",
        "193cal, 4gm fat.",
        "Source: The Harbour Kitchen, 2nd ed. Typed by J. Doe",
        "Adapted from a leaflet.",
        "Photograph by Jo Bloggs",
        "Prep time: 10 minutes",
    ],
)
def test_it_is_dropped_from_a_paragraph_of_directions(extra):
    assert without_boilerplate(f"Bake for an hour. {extra}") == "Bake for an hour."


@pytest.mark.parametrize(
    "direction",
    [
        "Serve 2 slices to each guest.",
        "Source the ripest plums you can.",
        "Skim off the fat to save 50 calories.",
        "From the oven, move the tray to a rack.",
        "Make 3 cuts in the top.",
        "Press it until it yields 2 cups of juice.",
    ],
)
def test_directions_that_resemble_it_stay(direction):
    assert without_boilerplate(direction) == direction


def test_a_direction_after_a_yield_stays():
    assert (
        without_boilerplate("Cut it. Makes 12 bars. Store in a tin.") == "Cut it. Store in a tin."
    )


def test_a_byline_spread_over_items_is_dropped(one):
    items = ["Mix it.", "Bake it.", "Cakes of the North,", "by Jo Bloggs (Quay Press, 2003)."]
    assert one("a.json", json.dumps({"directions": items})).steps == ("Mix it.", "Bake it.")
