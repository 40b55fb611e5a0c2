import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgewise.core.splitter import sentences, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Heat the oven to 350 F. | Grease a pan.",
        "Bake at 350 F. for an hour. | Cool.",
        "Add 1 tbsp. Dijon mustard and 2 c. flour. | Stir.",
        "Bake 5 min. | Cool 5 min. more.",
        "ADD 1 TSP. SALT. | BAKE AT 400 F. UNTIL BROWN. | SERVE.",
        "Use a No. 2 can, e.g. Roma tomatoes. | Drain it.",
        "Bake in a hot oven (425 F.) 30 minutes. | Cool.",
        "Chill. | (It keeps. Cover it.) | Serve.",
        "Pour in 1.5 litres. | stir well.",
        "切洋葱。| 炒一下。",
    ],
)
def test_sentences(marked):
    assert sentences(marked.replace("| ", "")) == [part.strip() for part in marked.split("| ")]


@settings(derandomize=True, database=None, deadline=None)
@given(st.text('ab C1.!?()" \n。'))
def test_spans_hold_all_the_text_in_order(text):
    joined = "".join(text[start:end] for start, end in split_sentences(text))
    assert "".join(joined.split()) == "".join(text.split())
