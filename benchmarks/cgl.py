"""The CGL solver on the paper's data: its minima, its speed against the dense form, and the authors' protocol."""

import time
from dataclasses import replace

import numpy as np

from benchmarks import cgl_data
from benchmarks.harness import data_folder, report, timed
from coursepath_learning.concepts.arrays import Array
from coursepath_learning.concepts.protocol import (
    cgl_learner,
    fold_problem,
    pair_folds,
    run_protocol,
    similarity_learner,
)
from coursepath_learning.concepts.solvers import accelerated_descent, gradient_descent, newton_cg
from coursepath_learning.concepts.working_set import Settings, solve

WITHIN = 1.001
DENSE_PATIENCE = 100  # The dense form is stopped after this many times the working set's time.


def dense_descent(data: cgl_data.DataSet, target: float, seconds: float) -> tuple[float, float]:
    """Accelerated descent over every triplet, with an n × n product K S K a step. Gives its value and its time."""
    rows, problem = fold_problem(*data, pair_folds(len(data.links)) == 0)
    pairs = np.zeros_like(data.links)
    pairs[rows] = problem.positives | problem.negatives

    def kernel(weights: Array) -> Array:
        matrix = np.zeros_like(data.kernel)
        matrix[pairs] = weights
        return np.asarray((data.kernel @ matrix @ data.kernel)[pairs], np.float64)

    objective, started = replace(problem.objective(pairs[rows], cost=1), kernel=kernel), time.perf_counter()
    for point, _ in accelerated_descent(objective, objective.point(np.zeros(pairs.sum()))):
        if objective.value(point) <= target or time.perf_counter() - started > seconds:
            break
    return objective.value(point), time.perf_counter() - started


def first_fold(data: cgl_data.DataSet, settings: Settings) -> tuple[float, float]:
    """As for the dense form, dealing the folds is not timed."""
    _, problem = fold_problem(*data, pair_folds(len(data.links)) == 0)
    return timed(lambda: solve(problem, settings).value)


def main() -> None:
    sets = {name: cgl_data.load(data_folder(), name) for name in cgl_data.NAMES}
    solvers = {"Newton-CG": newton_cg, "accelerated": accelerated_descent, "gradient": gradient_descent}
    rows = [
        (cgl_data.NAMES[name], label, cgl_data.MINIMA[name], *first_fold(data, Settings(solver=solver)))
        for name, data in sets.items()
        for label, solver in solvers.items()
        if name != "mit" or solver is not gradient_descent
    ]
    report("First fold, C = 1, with a working set", ["Data", "Solver", "Minimum", "Reached", "Seconds"], rows)

    value, seconds = sorted((first_fold(sets["mit"], Settings()) for _ in range(3)), key=lambda run: run[1])[1]
    dense_value, dense_seconds = dense_descent(sets["mit"], WITHIN * cgl_data.MINIMA["mit"], DENSE_PATIENCE * seconds)
    report(
        f"MIT's first fold; the dense form stops within 0.1% of the minimum, or at {DENSE_PATIENCE} times the time",
        ["Method", "Reached", "Seconds", "Times slower"],
        [
            ("Newton-CG, working set", value, seconds, 1.0),
            ("accelerated descent, dense n × n", dense_value, dense_seconds, dense_seconds / seconds),
        ],
    )

    outcomes = [
        (
            cgl_data.NAMES[name],
            *run_protocol(links, cgl_learner(kernel, links)),
            *run_protocol(links, similarity_learner(kernel)),
        )
        for name, (kernel, links) in sets.items()
    ]
    report("The authors' protocol", ["Data", "CGL MAP", "CGL AUC", "Cosine MAP", "Cosine AUC"], outcomes)


if __name__ == "__main__":
    main()
