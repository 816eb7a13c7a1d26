"""Evidence from what the catalog's other courses require."""

import numpy as np

from coursepath.prediction.evidence.signals import Signal, Signals, relative
from coursepath.prediction.evidence.wording import Resemblance
from coursepath_learning.concepts.arrays import Array, dense, shares


class _Poll:
    """Courses with links vote for their prerequisites, and against the suggestions that were rejected for them."""

    def __init__(self, like: Resemblance) -> None:
        self._source = like.source
        self.eligible = like.others[:, like.source.voters]
        self.closeness = np.maximum(like.closeness[:, like.source.voters], 0)

    def shares(self, weights: Array, abstaining: float) -> Array:
        weights = (weights * self.eligible).astype(np.float32)
        return np.asarray((weights / (weights.sum(axis=1, keepdims=True) + abstaining)) @ self._source.ballots)

    def signal(self, shares: Array) -> Signal:
        """The square root, since a tenth of the votes is already strong evidence."""
        return Signal(np.copysign(np.sqrt(np.abs(shares)), shares), self._source.columns)

    def vote(self, weights: Array, abstaining: float) -> Signal:
        return self.signal(self.shares(weights, abstaining))


def similar_course_votes(like: Resemblance) -> Signals:
    source, layout, poll = like.source, like.source.index.layout, _Poll(like)
    voters, close, named = source.voters, poll.closeness, source.ballots.maximum(0)
    votes, popularity = poll.shares(close**3, 1e-3), poll.eligible @ named
    favoured = np.maximum(votes[:, :-1], 0) * like.others[:, source.nominees]
    subject_share = dense(like.nearest @ layout.members)[:, layout.subject[voters]] / layout.size[voters]
    return {
        "similar courses require it": poll.signal(votes),
        "nearest courses require it": poll.vote(relative(close) ** 8, 0.1),
        "similar titles require it": poll.vote(like.titles[:, voters] ** 3, 0.05),
        "likely subject requires it": poll.vote(subject_share, 0.01),
        "like its dependents": Signal(close @ named / (popularity + 0.5), source.columns),
        "nearest dependent": Signal((close**6 @ named) ** (1 / 6), source.columns),
        "popularity": Signal(np.log1p(popularity), source.columns),
        "required by the favourites": poll.signal(favoured @ source.among_nominees(source.requires[source.nominees])),
        "builds on the favourites": Signal(np.sqrt(favoured @ shares(source.requires)[:, source.nominees].T)),
        "neighbours with links": Signal((like.nearest @ source.has_links)[:, None]),
        "neighbours' links": Signal(np.log1p(like.nearest @ source.link_counts)[:, None]),
    }


def subject_votes(like: Resemblance, own: Array) -> Signals:
    source, layout, poll = like.source, like.source.index.layout, _Poll(like)
    voters = source.voters
    peers = layout.subject[own, None] == layout.subject[voters]
    block = layout.subject * (layout.prefixes[0].max() + 1) + layout.prefixes[0]  # A subject and a first digit.
    classmates = (block[own, None] == block) * like.others
    votes = poll.shares(peers, 1)
    inward = (votes[:, :-1] * (layout.subject[own, None] == layout.subject[source.nominees])).sum(axis=1, keepdims=True)
    dependents = source.requires[:, own].T.tocsr()
    linked_classmates = (classmates @ source.has_links + 0.3) / (classmates.sum(axis=1) + 1)
    return {
        "its subject requires it": poll.signal(votes),
        "its classmates require it": poll.vote(classmates[:, voters], 1),
        "nearby numbers require it": poll.vote(
            peers / (1 + abs(layout.rank[own, None] - layout.rank[voters])) ** 2, 0.05
        ),
        "similar peers require it": poll.vote(peers * poll.closeness**2, 0.005),
        "subject keeps to itself": Signal(inward / (np.abs(votes).sum(axis=1, keepdims=True) + 0.1)),
        "required alongside": poll.signal(dense(source.among_nominees(shares(dependents) @ source.requires))),
        "depends on it": Signal(dense((dependents + dependents @ source.requires.T).astype(bool))),
        "own popularity": Signal(np.log1p(dependents.sum(axis=1))[:, None]),
        "classmates with links": Signal(linked_classmates[:, None]),
    }
