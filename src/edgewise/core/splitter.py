"""Where sentences end, by rules that know "350 F.", "tbsp." and text all in capitals."""

import re

from edgewise.core.vocabulary import ACTIONS, OPENERS, PLAIN_ACTIONS, words

# These announce the next word, so they end no sentence.
_LEADING = words("""
    abt app appr approx aprox apx ca capt cf col dr drs e.g eg esp fig gen gov i.e ie incl lt messrs
    mr mrs ms mt p.s pres prof rep rev sen sgt sr sra st ste v viz vs
""")
# "No. 2 can", but "The answer is no. Try again."
_BEFORE_NUMBERS = words("art ch ext no nos p pg pp tel vol")
# A food follows these, and may well be a name: "1 tbsp. Dijon mustard".
_MEASURES = words("""
    bbq c choc cl cond conf ctn dl doz env evap fl g gal gals gm gms gr kg l lb lbs lg lge lrg med
    mg ml oz ozs pc pcs pkg pkgs pkt pt pts qt qts reg sm sml sq t tb tbl tbls tblsp tbs tbsp tbsps
    teas teasp ts tsp tsps veg
    apr aug ave blvd bros co corp dec dept feb inc jan jr jul jun ltd nov oct sep sept
""")
# These end sentences as often as not: "Bake 5 min. Cool", "Bake 5 min. more".
_TRAILING = words("""
    amt cm deg degs diam etc f fahr ft hr hrs in ingred min mins mm mo opt refrig rm rpm sec secs
    temp wk wks wt yr yrs
""")
_CONTINUATIONS = words("""
    and at before each for in longer more of on or oven pan per pieces till to until with
""")

_ABBREVIATIONS = _LEADING | _BEFORE_NUMBERS | _MEASURES | _TRAILING

# Opening with a plain set of characters lets the search skip ahead at speed.
_STOP = re.compile(
    r"""[.!?…。！？\n] (?:
          (?<=[.!?…]) (?<![.!?…]{2}) (?P<more>[.!?…]*+) (?P<closers>["'”’)\]*]*+) (?=\s)
        | (?<=[a-z)%]{2}[.!?]) (?P<unspaced>) (?=[A-Z][a-z])
        | (?P<certain> (?<=[。！？]) [。！？”’」』）]*+ | (?<=\n) [^\S\n]*+ \n )
    )""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?:[^\W\d_]+[.'’])*[^\W\d_]+\Z")
_NEXT_WORD = re.compile(r"""\s*+(?P<lead>[^\w\s]{0,4}+)\s?(?P<word>[^\W\d_]+|\d)?""")
_ASIDE = re.compile(r"\([^()\n]{1,200}\)")
_ITEM_NUMBER = re.compile(r"\s*(?:step\s*)?(?:\d{1,3}|[a-z])", re.IGNORECASE)
_LOOK_BACK = 24


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The `(start, end)` of each sentence. Together they hold all of `text` but white space."""
    spans = []
    start = 0
    for sentence in sentences(text):
        start = text.index(sentence, start)
        spans.append((start, start + len(sentence)))
        start += len(sentence)
    return spans


def sentences(text: str) -> list[str]:
    """The sentences of `text`."""
    inside_asides: set[int] = set()
    for aside in _ASIDE.finditer(text):
        inside_asides.update(range(aside.start() + 1, aside.end()))
    pieces = []
    start = 0
    for stop in _STOP.finditer(text):
        if (end := stop.end()) not in inside_asides and _ends_sentence(text, start, stop):
            pieces.append(text[start:end])
            start = end
    return [sentence for piece in (*pieces, text[start:]) if (sentence := piece.strip())]


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    place = stop.start()
    before = text[max(start, place - _LOOK_BACK) : place]
    word = before.rpartition(" ")[2]
    is_ordinary_word = len(word) > 2 and word.isalpha() and word.lower() not in _ABBREVIATIONS
    if (
        is_ordinary_word
        and text[place + 1 : place + 2] == " "
        and text[place + 2 : place + 3].isupper()
    ):
        return True
    if stop["certain"] is not None:
        return True
    mark = text[place] + (stop["more"] or "")
    following = _NEXT_WORD.match(text, stop.end())
    assert following is not None
    lead, after = following["lead"], following["word"] or ""
    if lead.startswith((",", ";", ")", ".")):
        return False
    if stop["unspaced"] is not None and not _opens_sentence(after):
        return False  # More likely a file name or an address.
    if stop["closers"] == ")" and after.isdigit() and word.lower() in _TRAILING:
        return False  # "in a hot oven (425 F.) 30 minutes"
    if mark != "." or stop["closers"]:
        is_emphatic = mark[-1] in "!?" and not stop["closers"]
        return not after.islower() or (is_emphatic and not lead)
    if _ITEM_NUMBER.fullmatch(text, start, place):
        return False
    last = _LAST_WORD.search(word)
    if last is None:  # A number or a bracket.
        return not after.islower() or after in PLAIN_ACTIONS
    return _full_stop_ends("f" if _is_celsius(before) else last[0], after, lead)


def _full_stop_ends(before: str, after: str, lead: str) -> bool:
    """Whether a full stop between these two words ends a sentence."""
    word = before.lower()
    if word in _LEADING:
        return False
    if word in _BEFORE_NUMBERS and after.isdigit():
        return False
    if word in _TRAILING:
        if after.istitle():
            return True
        if after.isupper():
            return after.lower() not in _CONTINUATIONS
        return after in PLAIN_ACTIONS and not lead and word != "in"
    if word in _MEASURES or len(word) == 1 or "." in word:
        return after[:1].isupper() and _opens_sentence(after) and not _is_doubtful(after)
    if after.islower():
        return not lead and any(vowel in word for vowel in "aeiouy")
    return True


def _is_celsius(text: str) -> bool:
    """Tells "180 C." from "2 C. flour"."""
    return text.endswith(("C", "c")) and bool(re.search(r"(\d\d|°|º|deg\w*\.?) ?.$", text, re.I))


def _opens_sentence(word: str) -> bool:
    return word.lower() in ACTIONS or word.lower() in OPENERS


def _is_doubtful(word: str) -> bool:
    """Could be what is measured: "1 tsp. Salt", "2 C. WARM MILK"."""
    lower = word.lower()
    is_food = lower in ACTIONS and lower not in PLAIN_ACTIONS
    return is_food or (word.isupper() and lower in {"a", "at", "cool", "for", "in", "to", "warm"})
