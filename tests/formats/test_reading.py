"""What holds for every format: encodings, archives, limits, and bytes of any kind."""

import bz2
import gzip
import io
import json
import lzma
import zipfile
from itertools import islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edgewise.core import limits
from edgewise.core.errors import EdgewiseWarning, InputError, LimitError
from edgewise.core.procedure import Procedure
from edgewise.formats import read, read_records
from edgewise.formats.options import FORMATS

STEPS = ("Sauté the leeks at 90°C.", "Add ½ cup of cream.")
A, B = STEPS
RECIPE = {"@type": "Recipe", "name": "Leeks", "recipeInstructions": [A, B]}
SAMPLES = {
    "a.txt": f"Leeks\n\n1. {A}\n2. {B}\n",
    "a.md": f"# Leeks\n\n## Method\n\n1. {A}\n2. {B}\n",
    "a.mmf": "MMMMM----- Meal-Master v8.05\n\n      Title: Leeks\n Categories: Sides\n"
    f"      Yield: 2 Servings\n\n      2 lg Leeks\n\n  {A}\n  \n  {B}\n\nMMMMM\n",
    "a.cook": f">> title: Leeks\n\n{A.replace('leeks', '@leeks{2}')}\n\n{B}\n",
    "a.html": '<html>\n<script type="application/ld+json">\n'
    f"{json.dumps(RECIPE, ensure_ascii=False)}\n</script>\n",
    "a.json": json.dumps([RECIPE], ensure_ascii=False, indent=2),
    "a.jsonl": json.dumps({"title": "Leeks", "steps": STEPS}, ensure_ascii=False) + "\n",
    "a.csv": f'title,directions\nLeeks,"{A}\n{B}"\n',
    "a.tsv": f"title\tdirections\nLeeks\t{A} {B}\n",
}


def zipped(data: bytes, name: str = "member") -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
        archive.writestr("__MACOSX/._member", b"\0\5")
    return buffer.getvalue()


@pytest.mark.parametrize("name", SAMPLES)
def test_every_encoding_and_line_end_gives_the_same_steps(one, name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252", "cp437"):
        for line_end in ("\n", "\r\n", "\r", "\r\r\n", "  \n"):
            procedure = one(name, SAMPLES[name].replace("\n", line_end).encode(encoding))
            assert (procedure.title, procedure.steps) == ("Leeks", STEPS), (encoding, line_end)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress, bz2.compress, zipped])
def test_format_and_packing_are_told_by_content(one, name, pack):
    assert one("download", pack(SAMPLES[name].encode())).steps == STEPS


def test_options_overrule_what_is_detected(one, records):
    assert one("a.txt", "Add @salt{}.", input_format="text").steps == ("Add @salt{}.",)
    russian = "Нарежьте лук и обжарьте его.".encode("cp1251")
    assert one("a.txt", russian, encoding="cp1251").steps == ("Нарежьте лук и обжарьте его.",)
    assert "--encoding" in records("a.txt", russian)[0].cause


def test_a_wrong_encoding_is_reported_with_its_line(records):
    (error,) = records("a.txt", "Chop.\nSauté.".encode("cp1252"), encoding="utf-8")
    assert (error.source.line, error.cause[:22]) == (2, "this is not utf-8 text")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b" \n\n", "no procedure"),
        (b"\x89PNG\r\n\x1a\n", "a PNG picture"),
        (bytes(range(256)), "binary"),
        (gzip.compress(b"Chop the leeks.")[:-9], "cannot be unpacked"),
        (zipped(b"<x/>", "[Content_Types].xml"), "office document"),
    ],
    ids=["empty", "blank", "picture", "binary", "cut", "office"],
)
def test_a_file_that_holds_no_text_is_named_with_the_cause(records, content, cause):
    (error,) = records("thing", content)
    assert error.source.path.endswith("thing")
    assert cause in error.cause


def test_an_archive_cut_short_gives_its_whole_records_and_an_error(records):
    lines = "".join(json.dumps({"steps": [f"Stir {n} times."]}) + "\n" for n in range(2000))
    *sound, error = records("a.jsonl.gz", gzip.compress(lines.encode())[:-200])
    assert [p.steps for p in sound] == [(f"Stir {n} times.",) for n in range(len(sound))]
    assert len(sound) > 1000
    assert "cannot be unpacked" in error.cause


def test_folders_are_read_by_name_without_their_companions(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("b.txt", "a.txt", "more/c.txt", ".hidden", "photo.jpg", "README.md"):
        (tmp_path / name).write_text(f"Label it {name}")
    assert [p.steps[0][9:] for p in read(tmp_path)] == ["a.txt", "b.txt", "more/c.txt"]


def test_read_warns_of_bad_records_unless_strict(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"title": "Air"}\n' + SAMPLES["a.jsonl"], encoding="utf-8")
    with pytest.warns(EdgewiseWarning, match=r"a\.jsonl:1"):
        assert [procedure.steps for procedure in read(path)] == [STEPS]
    with pytest.raises(InputError, match=r"a\.jsonl:1"):
        list(read(path, strict=True))


@pytest.mark.parametrize(
    ("opening", "record"),
    [("", SAMPLES["a.jsonl"]), ("", SAMPLES["a.mmf"]), ("title,steps\n", f"Leeks,{A} {B}\n")],
    ids=["jsonl", "mealmaster", "csv"],
)
def test_collections_are_read_as_they_come(monkeypatch, opening, record):
    stream = io.BytesIO((opening + record * 50_000).encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    assert [procedure.steps for procedure in islice(read("-"), 3)] == [STEPS] * 3
    assert stream.tell() < len(stream.getvalue()) / 2


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("a.txt", "Stir.\n" * (limits.MAX_STEPS + 1), "steps in a procedure"),
        ("a.txt", "Stir " + "and stir " * limits.MAX_SENTENCE_WORDS, "words a sentence"),
        ("a.json", '{"a":' * 5000 + "1" + "}" * 5000, "levels of nesting"),
        ("a.jsonl", '{"steps": ' + "[" * 200 + "]" * 200 + "}", "levels of nesting"),
        ("a.jsonl", '{"a": "' + "x" * (limits.MAX_RECORD_CHARACTERS + 2**19), "characters"),
        ("a.zip", zipped(zipped(zipped(zipped(b"Stir.")))), "archives inside"),
    ],
    ids=["steps", "words", "objects", "lists", "line", "archives"],
)
def test_limits(records, name, content, what):
    (error,) = records(name, content)
    assert isinstance(error, LimitError)
    assert what in error.cause


def test_an_archive_may_not_unpack_without_end(records, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_ALLOWANCE", 0)
    error = records("a.jsonl.xz", lzma.compress(b"\n" * 2**22))[-1]
    assert isinstance(error, LimitError)
    assert "unpacks past the limit" in error.cause


FRAGMENTS = [
    *(part.encode() for text in SAMPLES.values() for part in text.splitlines(keepends=True)),
    *(bytes([byte]) for byte in b"\0\t\n\r\x14\x1a \"'#*,-.:;<=>@[\\]_{|}~1\xa0\xff"),
    *b"null|Step 2|Serves 4|NOTES:|For the|-----|\\ud800|&#0;|<li>|\xe2\x80\x8b|\xc2\x85".split(
        b"|"
    ),
]


@st.composite
def damaged_samples(draw) -> bytes:
    data = draw(st.sampled_from(list(SAMPLES.values()))).encode()
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(data)))
        patch = b"".join(draw(st.lists(st.sampled_from(FRAGMENTS), max_size=4)))
        data = data[:start] + patch + data[start + draw(st.integers(0, 12)) :]
    return data


@settings(
    max_examples=400,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.binary() | damaged_samples() | st.lists(st.sampled_from(FRAGMENTS)).map(b"".join))
def test_any_bytes_give_procedures_or_errors_with_a_place(tmp_path, data):
    path = tmp_path / "anything"
    path.write_bytes(data)
    for input_format in (None, *FORMATS):
        found = list(read_records(path, input_format=input_format))
        assert found
        for record in found:
            assert record.source.path == str(path)
            assert isinstance(record, InputError) or (
                isinstance(record, Procedure) and record.steps
            )
