import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize

from benchmarks import cgl_data
from coursepath_learning.concepts import blocks
from coursepath_learning.concepts.arrays import unit_rows
from coursepath_learning.concepts.graph import ConceptGraph
from coursepath_learning.concepts.protocol import cgl_learner, fold_problem, pair_folds, run_protocol
from coursepath_learning.concepts.solvers import accelerated_descent, gradient_descent, newton_cg
from coursepath_learning.concepts.working_set import Settings, solve

COURSES, CONCEPTS = 14, 6
EVERYONE = [np.arange(COURSES)]


def toy(seed):
    random = np.random.default_rng(seed)
    vectors = unit_rows(random.random((COURSES, CONCEPTS)) ** 3)
    return vectors, np.tril(random.random((COURSES, COURSES)) < 0.2, -1)


def primal(graph, vectors, triplets, cost):
    """The objective as the paper first states it: over A, with every triplet listed."""
    scores = vectors @ graph.reshape(CONCEPTS, CONCEPTS) @ vectors.T
    i, j, k = triplets
    return cost * np.sum(np.maximum(0, 1 - scores[i, j] + scores[i, k]) ** 2) + np.sum(graph**2) / 2


def triplets_of(links, institutions):
    return np.transpose(
        [
            (i, j, k)
            for courses in institutions
            for i in courses
            for j in np.flatnonzero(links[i])
            for k in courses
            if k != i and not links[i, k]
        ]
    )


def primal_minimum(*arguments):
    return minimize(primal, np.zeros(CONCEPTS**2), arguments, method="L-BFGS-B").fun


@pytest.mark.parametrize("solver", [gradient_descent, accelerated_descent, newton_cg])
@pytest.mark.parametrize(("seed", "cost"), [(0, 0.05), (1, 1), (2, 5)])
def test_each_solver_reaches_the_minimum_found_by_solving_for_the_graph_directly(solver, seed, cost):
    vectors, links = toy(seed)
    rows, problem = fold_problem(vectors @ vectors.T, links, ~np.eye(COURSES, dtype=bool))
    triplets = triplets_of(links, EVERYONE)

    weights, value = solve(problem, Settings(cost, solver))

    assert value == pytest.approx(primal(vectors[rows].T @ weights @ vectors, vectors, triplets, cost), rel=1e-4)
    assert value == pytest.approx(primal_minimum(vectors, triplets, cost), rel=1e-3)


def test_sweeps_over_blocks_reach_the_minimum_of_the_one_shared_objective(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ROWS", 3)
    vectors, links = toy(3)
    institutions = [np.arange(7), np.arange(7, COURSES)]
    triplets = triplets_of(links, institutions)

    weights = blocks.learn_weights(vectors, sparse.csr_array(1.0 * links), institutions, Settings(0.2), sweeps=8)

    reached = primal(vectors.T @ weights @ vectors, vectors, triplets, 0.2)
    assert reached == pytest.approx(primal_minimum(vectors, triplets, 0.2), rel=1e-3)


def test_a_rejected_pair_scores_lower_even_for_a_course_with_no_links():
    vectors, links = toy(4)
    rejected = 1.0 * links
    rejected[0, 5] = -1

    def score(known):
        weights = blocks.learn_weights(vectors, sparse.csr_array(known), EVERYONE, Settings(1))
        return ConceptGraph(vectors, weights).scores(vectors, vectors)[0, 5]

    assert score(rejected) < score(1.0 * links) - 0.1


def test_courses_with_no_words_give_no_scores():
    _, links = toy(5)
    vectors = np.zeros((COURSES, CONCEPTS))
    weights = blocks.learn_weights(vectors, sparse.csr_array(1.0 * links), EVERYONE, Settings())
    assert not ConceptGraph(vectors, weights).scores(vectors, vectors).any()


def test_the_factored_graph_agrees_with_the_matrix():
    vectors, links = toy(6)
    weights = blocks.learn_weights(vectors, sparse.csr_array(1.0 * links), EVERYONE, Settings())
    graph, matrix = ConceptGraph(sparse.csr_array(vectors), weights), vectors.T @ weights @ vectors

    assert graph.before(2) == pytest.approx(matrix[2])
    assert graph.after(2) == pytest.approx(matrix[:, 2])
    assert graph.between(np.array([1, 4]), np.array([0, 3])) == pytest.approx(matrix[np.ix_([1, 4], [0, 3])])
    assert graph.scores(graph.vectors, graph.vectors) == pytest.approx(vectors @ matrix @ vectors.T)


def test_pairs_are_dealt_row_by_row():
    assert pair_folds(3).tolist() == [[-1, 0, 1], [2, -1, 0], [1, 2, -1]]


@pytest.mark.parametrize("name", cgl_data.NAMES)
def test_minima_on_the_papers_data(shared_data, name):
    kernel, links = cgl_data.load(shared_data, name)
    _, problem = fold_problem(kernel, links, pair_folds(len(links)) == 0)
    assert solve(problem, Settings()).value == pytest.approx(cgl_data.MINIMA[name], rel=1e-3)


@pytest.mark.parametrize(("name", "least"), [("prc", 0.47), ("cmu", 0.46)])
def test_the_authors_protocol_on_their_small_data(shared_data, name, least):
    kernel, links = cgl_data.load(shared_data, name)
    assert run_protocol(links, cgl_learner(kernel, links)).map >= least
