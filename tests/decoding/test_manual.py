import doctest
from pathlib import Path


def test_the_examples_in_the_manual_give_what_it_says():
    page = Path(__file__).parents[2] / "docs" / "decoding.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 10
    assert results.failed == 0
