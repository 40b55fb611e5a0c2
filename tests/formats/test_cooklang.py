RECIPE = """\
---
title: Flatbread
---
>> servings: 2

= Dough
Mix @plain flour{200%g}(sifted) and @salt -- not too much
in a #large bowl{}.

> A note, which is no step.

== Cooking ==
Rest it for ~{20%minutes}, [- or longer -] then fry it in a #pan.
"""


def test_components_read_as_they_are_spoken(one):
    procedure = one("a.cook", RECIPE)
    assert procedure.title == "Flatbread"
    assert procedure.steps == (
        "Mix plain flour and salt in a large bowl.",
        "Rest it for 20 minutes, then fry it in a pan.",
    )
    assert [section.title for section in procedure.sections] == ["Dough", "Cooking"]
    assert procedure.ingredients == ("200 g plain flour (sifted)", "salt")


def test_it_is_known_by_its_content(one):
    assert one("a.txt", RECIPE).steps == one("a.cook", RECIPE).steps


def test_the_name_of_the_file_is_the_default_title(one):
    assert one("Boiled egg.cook", "Boil an @egg.").title == "Boiled egg"
