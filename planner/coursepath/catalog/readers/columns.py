"""Which column of a table holds which part of a course."""

import re
from collections.abc import Sequence
from dataclasses import replace

from coursepath.tables.header import Table, find_table
from coursepath.tables.sheet import Sheet

REQUIRED = ("code", "title")
# The fields of a `CourseRow`, and `subject`: the first half of a code that is split over two columns.
SYNONYMS = {
    field: synonyms.split(", ")
    for field, synonyms in {
        "code": "course code, module code, unit code, class code, course number, course no, course num, course nbr, "
        "catalog number, catalog nbr, catalogue number, subject number, subject id, number, num, no, course id, "
        "course, id, slug, ders kodu, kod, código, sigle, kürzel",
        "title": "course title, course name, long title, module title, module name, unit title, unit name, "
        "class name, class title, subject title, name, short title, course, ders adı, nombre, título, titre, titel",
        "subject": "subject code, prefix, course prefix, subj, course subject, subject area, rubric",
        "description": "course description, catalog description, catalogue description, long description, desc, descr, "
        "catalog text, catalogue text, course summary, "
        "summary, overview, synopsis, abstract, about, content, syllabus, açıklama, descripción, beschreibung",
        "credits": "credit hours, credit hrs, credit points, credit value, course credits, units, total units, "
        "cr hrs, cr hours, sem hrs, "
        "semester hours, units of credit, uoc, ects, ects credits, cr, hours, hrs, points, kredi, créditos, crédits",
        "prerequisites": "prereqs, prerequisite courses, prerequisite text, course prerequisites, requisites, "
        "enrollment requirements, enrolment requirements, requires, requirements, ön koşul, önşart, prerrequisitos, "
        "prérequis, voraussetzungen",
        "corequisites": "coreqs, corequisite courses, concurrent, concurrent with",
        "offered": "terms offered, semesters offered, quarters offered, when offered, typically offered, offered in, "
        "offerings, terms, semesters, quarters, sessions, seasons, availability, dönem",
        "department": "dept, department name, department code, dept code, discipline, category, tag, school, faculty, "
        "bölüm, departamento",
        "level": "course level, academic level, career, academic career",
        "same_as": "cross-listed, cross-listings, cross-listed as, cross-listed with, cross list, equivalents, "
        "equivalent courses, also listed as, jointly with",
        "excludes": "exclusions, antirequisites, antireqs, incompatible, incompatible with, preclusions, "
        "mutually exclusive",
        "attributes": "course attributes, gen ed, general education, distribution, breadth, designations",
    }.items()
}
_SUBJECT = re.compile(r"[^\W\d_][\w&/ -]{0,9}")
_NUMBER = re.compile(r"[A-Za-z]?\d{1,4}[A-Za-z]{0,3}")


def guess_table(sheets: Sequence[Sheet]) -> Table:
    table = find_table(sheets, SYNONYMS)
    columns = dict(table.columns)
    if "subject" in columns and "code" not in columns:
        columns["code"] = columns.pop("subject")  # Where courses are called subjects.
    elif "subject" in columns and "title" not in columns and not _splits_code(table, "subject"):
        columns["title"] = columns.pop("subject")
    elif "subject" in columns and not _splits_code(table, "subject"):
        columns.setdefault("department", columns.pop("subject"))
    elif "subject" not in columns and _splits_code(table, "department"):
        columns["subject"] = columns["department"]
    return replace(table, columns=columns)


def _splits_code(table: Table, field: str) -> bool:
    """Whether most rows have something like MATH in this field, and a bare number like 101 as their code."""
    if field not in table.columns or "code" not in table.columns:
        return False
    first, second = table.columns[field], table.columns["code"]
    rows = [row for row in table.sheet.rows[table.header_row + 1 :] if len(row) > max(first, second) and row[second]]
    halves = [row for row in rows if _SUBJECT.fullmatch(row[first]) and _NUMBER.fullmatch(row[second])]
    if field == "department":
        halves = [row for row in halves if row[first].isupper()]  # A name such as Physics is no part of a code.
    return 2 * len(halves) > len(rows)
