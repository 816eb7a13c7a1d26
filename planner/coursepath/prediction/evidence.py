"""What speaks for and against each course of a catalog being a prerequisite of a given course.

A course's own links never count as evidence about it, so training sees what a new course will see.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from coursepath.catalog.course import CourseKey
from coursepath.catalog.decisions import Link
from coursepath.prediction.index import CatalogIndex, Wording
from coursepath_learning.concepts.arrays import (
    Array,
    Matrix,
    Sparse,
    best_columns,
    dense,
    gram,
    incidence,
    keep_best,
    shares,
    unit_rows,
)

# Named arrays that broadcast to courses × candidates.
Signals: TypeAlias = dict[str, Array]

SHORTLIST = 80
BATCH = 128
_LEAST_LINKED = 10
_LEAST_LINKED_SHARE = 0.05
_NEIGHBOURS = 10


class Situation(Enum):
    """What there is to go on. Each has a ranker of its own."""

    HOME = (True, True)
    OUTSIDE = (False, True)
    HOME_UNLINKED = (True, False)
    OUTSIDE_UNLINKED = (False, False)

    def __init__(self, at_home: bool, linked: bool) -> None:
        self.at_home = at_home  # The course is in the candidates' catalog, so the numbering can be compared.
        self.linked = linked  # That catalog declares enough prerequisites to learn its habits from.


@dataclass(frozen=True)
class Source:
    """The catalog that candidates come from."""

    index: CatalogIndex
    concepts: Matrix
    links: Sparse  # 1 for a link, −1 for a rejected one.

    @cached_property
    def requires(self) -> Sparse:
        return (self.links > 0).astype(np.float32)

    @cached_property
    def with_links(self) -> Array:
        return np.flatnonzero(np.diff(self.links.indptr))

    @cached_property
    def has_links(self) -> Array:
        return np.diff(self.requires.indptr) > 0

    @property
    def is_linked(self) -> bool:
        return bool(self.has_links.sum() >= max(_LEAST_LINKED, _LEAST_LINKED_SHARE * len(self.index)))


def link_matrix(keys: Sequence[CourseKey], links: Mapping[Link, bool]) -> Sparse:
    """1 for each link among these courses, and −1 for each rejected one."""
    place = {key: position for position, key in enumerate(keys)}

    def matrix(verdict: bool) -> Sparse:
        pairs = [
            (place[course], place[prerequisite])
            for (course, prerequisite), holds in links.items()
            if holds == verdict and course in place and prerequisite in place
        ]
        return incidence(*np.reshape(pairs, (-1, 2)).T, (len(keys), len(keys)))

    return matrix(True) - matrix(False)


class Shortlists(NamedTuple):
    candidates: Array  # Positions in the source, courses × shortlist.
    present: Array  # False where a shortlist is only filled up.
    names: list[str]
    evidence: Array  # Courses × shortlist × names.

    def only(self, names: Sequence[str]) -> Array:
        return self.evidence[..., [self.names.index(name) for name in names]]


class Evidence:
    """About a batch of courses. `positions` are theirs in the source, if they are in it."""

    def __init__(self, source: Source, wording: Wording, concepts: Matrix, positions: Array | None) -> None:
        self._source, self._wording, self._concepts, self._positions = source, wording, concepts, positions
        self._index, self._layout = source.index, source.index.layout
        copies = wording.digests[:, None] == self._index.wording.digests
        self.twins = (
            copies & (wording.length[:, None] > 0) if positions is None else dense(self._index.twins[positions]) > 0
        )
        self._others = (~(self.twins | copies & (wording.length[:, None] > 0))).astype(np.float32)

    def shortlists(self, situation: Situation, graph: Signals, cgl_only: bool, length: int = SHORTLIST) -> Shortlists:
        if cgl_only:
            candidates = best_columns(np.where(self.twins, -np.inf, graph["graph"]), length)
            scores = np.take_along_axis(graph["graph"], candidates, axis=1)
            return Shortlists(candidates, ~np.take_along_axis(self.twins, candidates, 1), ["graph"], scores[..., None])
        signals = self._text | self._subject_guess | {name: signal * ~self.twins for name, signal in graph.items()}
        if situation.at_home:
            signals |= self._subject
        if situation.linked:
            signals |= self._votes
        if situation is Situation.HOME:
            signals |= self._subject_votes
        promise = sum(weight * _relative(signals[name]) for name, weight in _PROMISE.items() if name in signals)
        promise = promise - 0.3 * self._layout.level
        candidates = best_columns(np.where(self.twins, -np.inf, promise), length)

        def listed(signal: Array) -> Array:
            return np.take_along_axis(signal, candidates, axis=1) if signal.shape[1] > 1 else signal

        found = {name: listed(signal) for name, signal in signals.items()}
        found |= {
            f"{name}, relative": _relative(found[name] * ~listed(self.twins)) for name in _RELATIVE if name in found
        }
        found["promise"] = listed(promise)
        found["similarity rank"] = np.log1p(np.argsort(np.argsort(-found["similarity"])))
        found |= self._candidate(candidates) | self._titles(candidates)
        if situation.at_home:
            found |= self._numbering(candidates)
        if situation.linked:
            found |= self._standing(candidates)
        evidence = np.stack(np.broadcast_arrays(*found.values()), axis=-1, dtype=np.float32)
        return Shortlists(candidates, ~listed(self.twins), list(found), evidence)

    @cached_property
    def _text(self) -> Signals:
        asked, offered = self._wording, self._index.wording
        similarity = gram(asked.words, offered.words) * ~self.twins
        near = keep_best(similarity * self._others, _NEIGHBOURS)
        return {
            "similarity": similarity,
            "title similarity": gram(asked.titles, offered.titles) * ~self.twins,
            "concept similarity": gram(self._concepts, self._source.concepts) * ~self.twins,
            "neighbourhood similarity": gram(unit_rows(near @ offered.words), offered.words),
            "names its title": gram(asked.words.sign(), offered.titles**2),
            "title named by it": gram(asked.titles**2, offered.words.sign()),
            "best similarity": similarity.max(axis=1, keepdims=True),
        }

    @cached_property
    def _closeness(self) -> Array:
        text = self._text
        blend = 0.5 * text["similarity"] + 0.2 * text["title similarity"] + 0.2 * text["concept similarity"]
        return np.asarray((blend + 0.2 * text["neighbourhood similarity"]) * self._others)

    @cached_property
    def _subject_guess(self) -> Signals:
        """Where the course would stand in the catalog, to judge by the courses most like it."""
        layout = self._layout
        near = shares(keep_best(self._closeness, 2 * _NEIGHBOURS) ** 2)
        mean = (self._closeness @ layout.members)[:, layout.subject] / (self._others @ layout.members + 2)[
            :, layout.subject
        ]
        return {
            "likely subject": np.sqrt(dense(near @ layout.members))[:, layout.subject],
            "likely campus": dense(near @ layout.campuses)[:, layout.campus],
            "subject similarity": _relative(mean),
            "likely level": (near @ layout.level)[:, None],
        }

    @cached_property
    def _subject(self) -> Signals:
        layout, own = self._layout, self._positions
        same = layout.subject[own, None] == layout.subject
        campus = layout.campus[own, None] == layout.campus
        return {
            "same subject": same,
            "earlier in subject": same & (layout.value < layout.value[own, None]),
            "related subject": layout.kinship(own) * campus,
        }

    def _vote(self, weights: Array, doubt: float) -> Array:
        """The weighted share of courses that require each candidate. `doubt` is the weight of a vote for nothing."""
        voters = self._source.with_links
        weights = (weights * self._others[:, voters]).astype(np.float32)
        return np.asarray((weights / (weights.sum(axis=1, keepdims=True) + doubt)) @ self._source.links[voters])

    @cached_property
    def _votes(self) -> Signals:
        source, layout = self._source, self._layout
        voters = source.with_links
        closeness = self._closeness[:, voters]
        votes = self._vote(closeness**3, 1e-3)
        near = shares(keep_best(self._closeness, _NEIGHBOURS) ** 2)
        popularity = self._others[:, voters] @ source.requires[voters]
        closeness_sum = closeness @ source.requires[voters]
        likely = self._subject_guess["likely subject"][:, voters] ** 2 / layout.size[voters]
        return {
            "similar courses require it": _root(votes),
            "nearest courses require it": _root(self._vote(_relative(closeness) ** 8, 0.1)),
            "similar titles require it": _root(self._vote(self._text["title similarity"][:, voters] ** 3, 0.05)),
            "likely subject requires it": _root(self._vote(likely, 0.01)),
            "like its dependents": closeness_sum / (popularity + 0.5),
            "nearest dependent": ((closeness**6) @ source.requires[voters]) ** (1 / 6),
            "popularity": np.log1p(popularity),
            "required by the votes": _root(np.maximum(votes * self._others, 0) @ source.requires),
            "builds on the votes": _root(np.maximum(votes * self._others, 0) @ shares(source.requires).T),
            "neighbours with links": (near @ np.sign(source.requires.sum(axis=1)))[:, None],
            "neighbours' links": np.log1p(near @ source.requires.sum(axis=1))[:, None],
        }

    @cached_property
    def _subject_votes(self) -> Signals:
        source, layout, own = self._source, self._layout, self._positions
        voters = source.with_links
        same = self._subject["same subject"]
        peers = same[:, voters]
        distance = np.abs(layout.rank[own, None] - layout.rank[voters])
        subject_votes = self._vote(peers, 1)
        required_by = source.requires.T.tocsr()[own]
        has_links = np.sign(source.requires.sum(axis=1))
        classmates = same * (layout.year[own, None] == layout.year) * self._others
        return {
            "its subject requires it": _root(subject_votes),
            "its year requires it": _root(self._vote(classmates[:, voters], 1)),
            "nearby numbers require it": _root(self._vote(peers / (1 + distance) ** 2, 0.05)),
            "similar peers require it": _root(self._vote(peers * self._closeness[:, voters] ** 2, 0.005)),
            "subject keeps to itself": (subject_votes * same).sum(axis=1, keepdims=True)
            / (np.abs(subject_votes).sum(axis=1, keepdims=True) + 0.1),
            "required alongside": _root(dense(shares(required_by) @ source.requires)),
            "depends on it": dense(required_by + required_by @ source.requires.T) > 0,
            "own popularity": np.log1p(required_by.sum(axis=1))[:, None],
            "classmates with links": ((classmates @ has_links + 0.3) / (classmates.sum(axis=1) + 1))[:, None],
        }

    def _candidate(self, candidates: Array) -> Signals:
        layout, offered = self._layout, self._index.wording
        return {
            "level": layout.level[candidates],
            "place in subject": (layout.rank / layout.size)[candidates],
            "rank in subject": np.log1p(layout.rank)[candidates],
            "subject size": np.log(layout.size)[candidates],
            "short number": np.clip(layout.digits - np.median(layout.digits), -1, 1)[candidates],
            "graduate": layout.graduate[candidates],
            "credits": layout.credits[candidates],
            "typical of subject": layout.typicality[candidates],
            "title echoes": layout.echo[candidates],
            "description length": (offered.length - offered.length.mean())[candidates],
            "title length": np.log1p(np.diff(offered.titles.indptr))[candidates],
        }

    def _titles(self, candidates: Array) -> Signals:
        asked, offered = self._wording, self._index.wording
        part, stage = asked.part[:, None], asked.stage[:, None]
        parts, stages = offered.part[candidates], offered.stage[candidates]
        series = asked.series[:, None] == offered.series[candidates]
        step = np.where(stage * stages > 0, stage - stages, 0)
        return {
            "same series": series,
            "previous part": (part > 1) & (np.maximum(parts, 1) == part - 1),
            "previous in series": series
            & np.where(step == 0, np.maximum(parts, 1) == part - 1, (step == 1) & (part <= 1)),
            "later part": (parts >= part) & (part > 0),
            "stage step": step,
            "is first part": parts == 1,
            "is later part": parts > 1,
            "is introductory": stages == 1,
            "is intermediate": stages == 2,
            "is advanced": stages == 3,
            "is open-ended": offered.open_ended[candidates],
            "is laboratory": offered.laboratory[candidates],
            "for first part": part == 1,
            "for later part": part > 1,
            "for introductory": stage == 1,
            "for advanced": stage > 1,
            "for open-ended": asked.open_ended[:, None],
            "for laboratory": asked.laboratory[:, None],
        }

    def _numbering(self, candidates: Array) -> Signals:
        layout, own = self._layout, self._positions[:, None]
        same = (layout.subject[own] == layout.subject[candidates]) & layout.numbered[own]
        gap = (layout.rank[own] - layout.rank[candidates]) * same
        return {
            "own level": layout.level[own],
            "own rank": np.log1p(layout.rank[own]),
            "own credits": layout.credits[own],
            "own graduate": layout.graduate[own],
            "level gap": layout.level[own] - layout.level[candidates],
            "year gap": np.clip(layout.year[own] - layout.year[candidates], -1, 3),
            "same year": layout.year[own] == layout.year[candidates],
            "just before": np.where(gap > 0, 1 / np.maximum(gap, 1), 0),
            "just after": np.where(gap < 0, 1 / np.maximum(-gap, 1), 0),
            "distance": np.log1p(np.abs(gap)),
            "shared digits": same * sum(prefix[own] == prefix[candidates] for prefix in layout.prefixes[:2]),
            "same number": layout.value[own] == layout.value[candidates],
            "previous number": same & (layout.value[own] - layout.value[candidates] == 1),
            "same suffix": layout.suffix[own] == layout.suffix[candidates],
        }

    def _standing(self, candidates: Array) -> Signals:
        return {"its own prerequisites": np.log1p(self._source.requires.sum(axis=1))[candidates]}


_PROMISE = {
    "similarity": 1,
    "title similarity": 0.3,
    "neighbourhood similarity": 0.3,
    "names its title": 0.3,
    "likely subject": 0.5,
    "earlier in subject": 0.5,
    "same subject": 0.2,
    "related subject": 0.3,
    "graph": 0.7,
    "similar courses require it": 1.5,
    "its subject requires it": 1,
    "popularity": 0.5,
    "required alongside": 0.5,
}
_RELATIVE = (
    "similarity",
    "title similarity",
    "concept similarity",
    "neighbourhood similarity",
    "graph",
    "similar courses require it",
    "nearest dependent",
)


def _relative(signal: Array) -> Array:
    """As a share of the row's highest."""
    signal = signal.astype(np.float32, copy=False)
    return np.asarray(signal / np.maximum(signal.max(axis=1, keepdims=True, initial=0), 1e-3))


def _root(share: Array) -> Array:
    return np.asarray(np.sign(share) * np.sqrt(np.abs(share)))
