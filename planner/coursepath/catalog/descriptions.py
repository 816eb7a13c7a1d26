"""What a description says beside describing: requisites, cross-listings, repeats and terms."""

import re
from dataclasses import dataclass, field

from coursepath.catalog.course import CourseRow
from coursepath.catalog.requisites.limits import MOST_CHARACTERS
from coursepath.catalog.requisites.reader import RequisiteReader
from coursepath.catalog.requisites.vocabulary import captured

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bSt\.)\s+(?=[A-ZÇÖŞÜİ(\[])|\n\s*\n")
_HEADING = "(?:<alongside_heading>|<recommended_heading>|<excludes_heading>|<prerequisite><plural>?) ?:"


@dataclass
class Description:
    text: str = ""
    requisites: list[str] = field(default_factory=list)  # The sentences that were taken out of `text`.
    same_as: list[str] = field(default_factory=list)
    see: str = ""  # The cross-listed course that has the full entry.
    offered: str = ""
    repeats: str = ""


def read_description(row: CourseRow, reader: RequisiteReader) -> Description:
    found = Description(row.description)
    if not reader.words.may_hold("description_cue", row.description):
        return found
    kept = []
    for sentence in _SENTENCE_END.split(row.description):
        start = len(sentence)
        if len(sentence) <= MOST_CHARACTERS and reader.words.may_hold("description_cue", sentence):
            start = _requisite_start(sentence, row.code, reader)
            _note_facts(sentence[:start], row.code, found, reader)
        kept.append(sentence[:start].rstrip(" (["))
        if start < len(sentence):
            found.requisites.append(sentence[start:].strip())
    if found.requisites:
        found.text = " ".join(filter(None, kept))
    return found


def _requisite_start(sentence: str, own_code: str, reader: RequisiteReader) -> int:
    """The length of the sentence if no requisite starts in it."""
    words = reader.words
    if heading := words[_HEADING].search(sentence):
        return heading.start()
    asks = words["<prerequisite>|<corequisite>|<requirement_sentence>"].match(sentence)
    if asks or words["<exclusion>|<advice>"].search(sentence):
        if not set(reader.courses_in(sentence, own_code)) - {own_code}:
            return len(sentence)
        reading = reader.read(sentence, own_code)
        is_aside = not reading.prerequisites and not reading.corequisites
        if asks or is_aside:
            return 0
    return len(sentence)


def _note_facts(sentence: str, own_code: str, found: Description, reader: RequisiteReader) -> None:
    words = reader.words
    if twins := words["<same_as>"].search(sentence):
        found.same_as += reader.leading_courses(sentence[twins.end() :], own_code)
    elif found.same_as and (see := words["<see>"].match(sentence)):
        found.see = next(iter(reader.leading_courses(sentence[see.end() :], own_code)), found.see)
    elif words["<offered>"].match(sentence.lstrip("(")):
        found.offered = sentence
    if words["<repeatable>"].search(sentence):
        found.repeats = sentence


def most_credits(repeats: str, credits: float | None, reader: RequisiteReader) -> float | None:
    """What a sentence such as "May be repeated to a maximum of 8 hours" allows in all."""
    words = reader.words
    totals = words[r"<maximum> (?P<amount><amount>) (?:\w+ )?<credits>"].finditer(repeats)
    if amounts := [words.number(captured(total, "amount")) for total in totals]:
        return max(amounts)
    times = words["(?P<once>once)|(?P<twice>twice)|(?P<count><count>) times?"].search(repeats)
    if not times or not credits or words["more than"].search(repeats):
        return None
    count = 1 if captured(times, "once") else 2 if captured(times, "twice") else words.number(captured(times, "count"))
    return credits * (count + bool(words["repeated"].search(repeats)))
