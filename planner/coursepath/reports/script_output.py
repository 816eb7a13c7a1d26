"""Results as the plain data that `--json` and the Python API promise. Keys may be added, never changed or removed."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from coursepath.catalog.course import Course
from coursepath.catalog.rule_output import rule_json
from coursepath.planning.codes import course_key
from coursepath.planning.request import Request
from coursepath.planning.results import Outcome, PlannedCourse, PlannedTerm, Repair
from coursepath.prediction.results import Match, Prediction, Suggestion


def course_json(course: Course) -> dict[str, object]:
    rules = {"prerequisites": rule_json(course.prerequisites), "corequisites": rule_json(course.corequisites)}
    return asdict(course) | rules


def predictions_json(predictions: Mapping[str, Prediction]) -> dict[str, list[dict[str, object]]]:
    return {code: [_suggestion_json(one, found) for one in found.suggestions] for code, found in predictions.items()}


def matches_json(matches: Mapping[str, Sequence[Match]]) -> dict[str, list[dict[str, object]]]:
    return {code: list(map(_match_json, found)) for code, found in matches.items()}


def outcome_json(request: Request, outcome: Outcome, why: dict[str, list[str]]) -> dict[str, object]:
    def codes(courses: tuple[PlannedCourse, ...]) -> list[str]:
        return [course_key(course.code, request.institution).code for course in courses]

    def term_json(term: PlannedTerm) -> dict[str, object]:
        details = [
            course_key(course.code, request.institution)._asdict()
            | {"title": course.title, "credits": course.credits, "why": why[course.code]}
            for course in term.courses
        ]
        listing = {"term": term.name, "courses": codes(term.courses), "continuing": codes(term.continuing)}
        return listing | {"credits": term.load, "details": details}

    return {
        "status": outcome.status,
        "terms": [term_json(term) for term in outcome.terms],
        "to_confirm": outcome.to_confirm,
        "reasons": reasons_and_advice(outcome),
        "fixes": [fix.message for fix in outcome.fixes],
    }


def repair_json(repair: Repair) -> dict[str, object]:
    name = repair.request.term_name
    moves = [
        {"code": move.code, "from": move.before and name(move.before), "to": move.after and name(move.after)}
        for move in repair.moves
    ]
    return {"delay": repair.delay, "moves": moves}


def reasons_and_advice(outcome: Outcome) -> list[str]:
    advice = [f"To get a plan, {', or '.join(fix.message for fix in outcome.fixes)}."] if outcome.fixes else []
    return [*outcome.reasons, *advice]


def _suggestion_json(suggestion: Suggestion, prediction: Prediction) -> dict[str, object]:
    return {
        "institution": suggestion.key.institution,
        "code": suggestion.key.code,
        "title": suggestion.title,
        "probability": round(suggestion.probability, 6),
        "because": suggestion.reasons,
        "declared": suggestion.declared,
        "accepted": suggestion.accepted,
        "none_probability": round(prediction.none_probability, 6),
    }


def _match_json(found: Match) -> dict[str, object]:
    return {
        "institution": found.key.institution,
        "code": found.key.code,
        "title": found.title,
        "overlap": round(found.overlap, 6),
        "because": found.shared,
        "missing": found.missing,
        "extra": found.extra,
    }
