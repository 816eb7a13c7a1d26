"""The catalog that candidates come from, with the links that are known in it."""

from collections.abc import Mapping, Sequence
from enum import Enum

import numpy as np
from scipy import sparse

from coursepath.catalog.course import CourseKey
from coursepath.catalog.decisions import Link
from coursepath.prediction.index import CatalogIndex
from coursepath_learning.concepts.arrays import Matrix, Sparse, incidence

# How many courses need links before the catalog's habits can be learned,
_LEAST_LINKED = 10
_LEAST_LINKED_SHARE = 0.05
# and how many need rules of their own before a course with none is taken to need nothing. Accepted links do not count.
_LEAST_DECLARING_SHARE = 0.1


class Situation(Enum):
    """What there is to go on. Each has a ranker of its own."""

    HOME = (True, True)
    OUTSIDE = (False, True)
    HOME_UNLINKED = (True, False)
    OUTSIDE_UNLINKED = (False, False)

    def __init__(self, at_home: bool, linked: bool) -> None:
        self.at_home = at_home  # The course is in the candidates' catalog, so their numbers can be compared.
        self.linked = linked  # That catalog has enough links to learn its habits from.


class Source:
    def __init__(self, index: CatalogIndex, concepts: Matrix, links: Sparse) -> None:
        self.index, self.concepts = index, concepts
        self.requires = (links > 0).astype(np.float32)
        self.link_counts = np.diff(self.requires.indptr)
        self.has_links = self.link_counts > 0
        self.is_linked = bool(self.has_links.sum() >= max(_LEAST_LINKED, _LEAST_LINKED_SHARE * len(index)))
        declaring = sum(course.prerequisites is not None for course in index.courses)
        self.declares_none = self.is_linked and declaring >= _LEAST_DECLARING_SHARE * len(index)
        # Few courses are anyone's prerequisite, so votes are counted for those alone, and one empty column.
        self.voters, self.nominees = np.flatnonzero(np.diff(links.indptr)), np.unique(links.indices)
        self.ballots = self.among_nominees(links[self.voters])
        self.columns = np.full(len(index), len(self.nominees))
        self.columns[self.nominees] = np.arange(len(self.nominees))

    def situation(self, at_home: bool) -> Situation:
        """With neither links nor numbers, being in the catalog says nothing that the text does not."""
        if self.is_linked:
            return Situation.HOME if at_home else Situation.OUTSIDE
        numbered = self.index.layout.numbered.mean() > 0.5
        return Situation.HOME_UNLINKED if at_home and numbered else Situation.OUTSIDE_UNLINKED

    def among_nominees(self, links: Sparse) -> Sparse:
        return sparse.hstack([links[:, self.nominees], sparse.csr_array((links.shape[0], 1), dtype=np.float32)], "csr")


def link_matrix(keys: Sequence[CourseKey], links: Mapping[Link, bool]) -> Sparse:
    """1 for each link among these courses, and −1 for each rejected one."""
    place = {key: position for position, key in enumerate(keys)}

    def matrix(verdict: bool) -> Sparse:
        pairs = [
            (place[course], place[prerequisite])
            for (course, prerequisite), holds in links.items()
            if holds == verdict and course in place and prerequisite in place
        ]
        return incidence(pairs, (len(keys), len(keys)))

    return matrix(True) - matrix(False)
