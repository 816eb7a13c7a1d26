"""What the concept graph says about each course of a catalog being a prerequisite of a given course."""

import numpy as np

from coursepath.prediction.evidence import Signals, Source
from coursepath.prediction.model import Model
from coursepath_learning.concepts.arrays import Array, Matrix, gram


def graph_signals(model: Model, source: Source, courses: Matrix, graphs: Array, as_unlinked: bool = False) -> Signals:
    """`graphs` picks one of the model's for each course. `as_unlinked` forgets what the source's own links taught."""
    scores = np.zeros((courses.shape[0], len(source.index)), np.float32)
    for chosen in np.unique(graphs):
        graph, rows = model.graphs[chosen], np.flatnonzero(graphs == chosen)
        resemblance = graph.resemblance(courses[rows])
        if as_unlinked:
            resemblance *= np.isin(model.space.digests[graph.rows], source.index.wording.digests, invert=True)
        scores[rows] = gram(graph.needs(resemblance), source.concepts)
    return {"graph": scores}
