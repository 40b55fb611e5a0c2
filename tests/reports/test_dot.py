from edgewise.core.procedure import Procedure, Section
from edgewise.reports.dot import ordering_dot
from tests.ordering.toys import Alphabetical, Neighbourly


def test_it_draws_what_must_precede_what():
    dot = ordering_dot(Alphabetical().order(["b1", "a", "b2"]))
    edges = {line.split(" [")[0].strip() for line in dot.splitlines() if "->" in line}
    assert edges == {"u1 -> u0", "u1 -> u2"}


def test_a_model_of_neighbours_draws_its_path_in_the_complete_graph():
    dot = ordering_dot(Neighbourly().order(["c", "a", "b"]))
    assert [dot.count(f"color={name}") for name in ("blue", "red", "grey")] == [4, 4, 4]


def test_text_stays_text():
    procedure = Procedure(('a "]; \\N &lt; \x1b',), 'x"', sections=(Section('y"', 0, 1),))
    dot = ordering_dot(Alphabetical().order(procedure))
    assert r"a \"]; \\N &amp;lt;" in dot and "\x1b" not in dot
    assert r'label="x\""' in dot and r'label="y\""' in dot
