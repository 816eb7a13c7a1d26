"""CGL for catalogs of any size: one block of courses at a time, each on top of what the others have learned.

This is block coordinate ascent on the dual of the one shared objective, so repeated sweeps approach its minimum, and
nothing larger than a block is ever dense.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from coursepath_learning.concepts.arrays import (
    Array,
    Matrix,
    Report,
    Sparse,
    batches,
    best_columns,
    dense,
    gram,
    part_of,
    unreported,
)
from coursepath_learning.concepts.graph import ConceptGraph
from coursepath_learning.concepts.working_set import Problem, Settings, solve

BLOCK_ROWS = 300
BLOCK_COLUMNS = 1500


class _Block(NamedTuple):
    rows: Array
    columns: Array
    own: Array  # Which columns are of the rows' institution, and so may be negatives.


def learn_weights(
    vectors: Matrix,
    links: Sparse,
    institutions: Sequence[Array],
    settings: Settings,
    report: Report = unreported,
    sweeps: int = 1,
) -> Sparse:
    """S. `links[i, j]` is 1 where j is a prerequisite of i, and −1 where it is known not to be.

    `institutions` lists the courses of each, with related ones next to each other.
    """
    blocks = [block for courses in institutions for block in _blocks(vectors, links, courses)]
    weights = sparse.csr_array(links.shape, dtype=np.float32)
    for done, block in enumerate(blocks * sweeps):
        elsewhere = np.isin(np.arange(links.shape[0]), block.rows, invert=True)
        weights = sparse.diags_array(elsewhere.astype(np.float32)) @ weights
        problem = _problem(ConceptGraph(vectors, weights), links, block)
        found = solve(problem, settings, part_of(report, done, len(blocks) * sweeps)).weights.tocoo()
        weights += sparse.csr_array((found.data, (block.rows[found.row], block.columns[found.col])), links.shape)
    return weights


def _blocks(vectors: Matrix, links: Sparse, courses: Array) -> Iterator[_Block]:
    linked = courses[np.diff(links.indptr)[courses] > 0]
    for batch in batches(len(linked), BLOCK_ROWS):
        rows = linked[batch]
        # The likeliest false answers: courses like these, and courses that others require.
        appeal = gram(vectors[rows], vectors[courses]).max(axis=0) + 0.2 * np.isin(courses, links.indices)
        columns = np.union1d(courses[best_columns(appeal, BLOCK_COLUMNS)], links[rows].indices)
        yield _Block(rows, columns, np.isin(columns, courses))


def _problem(learned: ConceptGraph, links: Sparse, block: _Block) -> Problem:
    courses, candidates = learned.vectors[block.rows], learned.vectors[block.columns]
    known = dense(links[block.rows][:, block.columns])
    return Problem(
        row_kernel=gram(courses, courses),
        column_kernel=gram(candidates, candidates),
        positives=known > 0,
        negatives=(known <= 0) & block.own & (block.rows[:, None] != block.columns),
        rejected=known < 0,
        similarity=gram(courses, candidates),
        offsets=learned.scores(courses, candidates),
    )
