"""How a model is trained, and how it did. Field names are part of the workspace format. Loads no numerical library."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct


class Method(StrEnum):
    RANKER = "ranker"  # CGL together with the other evidence.
    CGL = "cgl"  # The paper's model alone.


class Representation(StrEnum):
    WORDS = "words"
    CATEGORIES = "categories"
    SPARSE = "sparse"
    EMBEDDINGS = "embeddings"


class Solver(StrEnum):
    NEWTON = "newton"
    ACCELERATED = "accelerated"
    GRADIENT = "gradient"


class Hidden(StrEnum):
    """What an evaluation keeps from the model."""

    LINKS = "links"  # The paper's protocol: two thirds of all pairs of courses.
    COURSES = "courses"  # The rules of a fifth of the courses.
    OUTSIDE = "outside"  # A fifth of the courses, which come back as a title and a description from elsewhere.
    INSTITUTION = "institution"  # All of one institution's rules.


class TrainingOptions(Struct, frozen=True):
    method: Method = Method.RANKER
    representation: Representation = Representation.WORDS
    solver: Solver = Solver.NEWTON
    from_scratch: bool = False  # Use no shipped weights.


class Reliability(Struct, frozen=True):
    """How the model did on courses whose prerequisites were hidden from it."""

    courses: int
    first_right: float  # The share whose first suggestion was a real prerequisite.
    top_five_right: float  # The share with a real prerequisite among the first five.
    mean_average_precision: float


class ModelSummary(Struct, frozen=True):
    options: TrainingOptions
    trained_at: str  # ISO 8601, in UTC.
    courses: int
    links: int
    concepts: int
    reliability: Reliability | None  # None when there were too few links to hide any.


class ModelState(StrEnum):
    ABSENT = "absent"
    CURRENT = "up to date"
    STALE = "out of date"


class ModelStatus(NamedTuple):
    state: ModelState
    summary: ModelSummary | None

    @property
    def track_record(self) -> str:
        """How often the model was right, in plain words."""
        if self.summary is None:
            return ""
        record = self.summary.reliability
        if record is None:
            return "These catalogs declare too few prerequisites to measure how often the model is right."
        return (
            f"On {record.courses:,} courses whose prerequisites were hidden from it, the model's first suggestion was "
            f"right {record.first_right:.0%} of the time, and one of its first five {record.top_five_right:.0%}."
        )
