import numpy as np
import pytest
from scipy import stats

from coursepath_learning.students import intervals
from coursepath_learning.students.bayesian_search import BayesianSearch
from coursepath_learning.students.bkt import BKT
from coursepath_learning.students.class_experiment import SimulatedClass, kept_and_saved
from coursepath_learning.students.futures import learning_curves
from coursepath_learning.students.learners import GradualLearners, SuddenLearners
from coursepath_learning.students.mismatch_experiment import compare_methods
from coursepath_learning.students.model_search import solved_rules
from coursepath_learning.students.posterior import draw_models
from coursepath_learning.students.records import Record, Records
from coursepath_learning.students.rule_space import BKT_SPACE, PFA_SPACE, reward
from coursepath_learning.students.stopping import FixedMastery
from coursepath_learning.students.worlds import World

ITEMS = (2, 2, 2, 1, 2, 1, 2, 1)


def unwatched(done):
    pass


def taught_to_mastery(world, size):
    cohorts = world.cohorts(size, np.random.default_rng(7))
    return [
        Records.of([cohort.taught(learner, FixedMastery()) for learner in range(size)], items)
        for cohort, items in zip(cohorts, world.items, strict=True)
    ]


def test_likelihood_by_hand():
    model = SuddenLearners(*(np.array([[value]]) for value in (0.2, 0.25, 0.1, 0.3)))
    known_throughout, learned, never = (
        0.2 * 0.1 * 0.9 * 0.9,
        0.8 * 0.75 * 0.25 * 0.3 * 0.9,
        0.8 * 0.75 * 0.25 * 0.7 * 0.25,
    )
    records = Records.of([Record([False], [True], [True])], items=1)
    assert np.exp(records.log_likelihood(model)) == pytest.approx([known_throughout + learned + never])


def test_records_that_do_not_fit_the_course_are_left_out():
    records = [Record([True], [True] * 11, [True]), Record([True], [], []), Record([True], [False], [True])]
    assert Records.of(records, items=1).given.tolist() == [1]


@pytest.mark.parametrize(("name", "family"), [("sudden", SuddenLearners), ("gradual", GradualLearners)])
def test_the_posterior_finds_the_family_and_the_curve_despite_early_stopping(name, family):
    world = World(name, 2, ITEMS)
    populations = draw_models(taught_to_mastery(world, 100), 40, np.random.default_rng(0))
    assert sum(len(group.start) for each in populations for group in each if isinstance(group, family)) > 0.8 * 40 * 8
    truth = np.mean([cohort.answers for cohort in world.cohorts(2000, np.random.default_rng(1))], axis=(0, 1))
    assert np.mean([learning_curves(each) for each in populations], axis=(0, 1)) == pytest.approx(truth, abs=0.04)


def test_solved_rules_are_repeatable_and_wait_for_ten_learners():
    world = World("sudden", 0, [2, 1])
    assert solved_rules(taught_to_mastery(world, 9)) == [FixedMastery()] * 2
    assert (
        solved_rules(taught_to_mastery(world, 10)) == solved_rules(taught_to_mastery(world, 10)) != [FixedMastery()] * 2
    )


def test_the_recommended_policy_keeps_the_gain_and_saves_more_than_fixed_mastery():
    world = World("uneven", 0, ITEMS)
    rules = SimulatedClass(world.cohorts(30, np.random.default_rng(7))).learn_by_model(unwatched)
    kept, saved = kept_and_saved(world.futures(), rules)
    assert kept > 0.93
    assert saved > kept_and_saved(world.futures(), [FixedMastery()] * 8)[1] + 0.1


def test_the_thesis_objective_collapses_to_little_practice():
    world, rng = World("sudden", 0, ITEMS), np.random.default_rng(7)
    rules = SimulatedClass(world.cohorts(30, rng), least=0).learn_by_search(BKT_SPACE, "thesis", rng, unwatched)
    kept, saved = kept_and_saved(world.futures(), rules, least=0)
    assert kept < 0.6 < saved


def test_rewards_by_hand():
    record = Record([False, False], [True] * 4, [True, False])
    assert [reward("thesis", record, total) for total in (9, 10)] == [0.25, 0.75]
    assert reward("thesis", record._replace(answers=[]), 9) == 0.5
    assert reward("linear", record, 9) == pytest.approx(0.92)


@pytest.mark.parametrize("space", [BKT_SPACE, PFA_SPACE])
def test_bayesian_search_climbs_a_hill_and_ignores_other_rules(space):
    search, rng = BayesianSearch(space, noise=0.001), np.random.default_rng(0)
    search.tell(FixedMastery(), 100)
    assert search.best() is None
    for _ in range(40):
        rule = search.ask(rng)
        search.tell(rule, -np.linalg.norm(space.point_of(rule) - 0.3))
    assert space.point_of(search.best()) == pytest.approx(0.3, abs=0.1)


def test_table_3_keeps_the_order_of_the_thesis():
    runs = [compare_methods(BKT(0.1, 0.3, 0.2, 0.25), seed, unwatched) for seed in range(3)]
    brute_force, fitted, *searched = np.mean([list(run.values()) for run in runs], axis=0)
    assert brute_force == pytest.approx(0.182, abs=0.015)
    assert min(searched) > fitted


def test_intervals_match_scipy():
    share, mean = intervals.of_share(3, 10), intervals.of_mean([1, 4, 2, 7])
    assert (share.low, share.high) == pytest.approx(stats.binomtest(3, 10).proportion_ci(method="wilson"), abs=1e-4)
    assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp([1, 4, 2, 7], 0).confidence_interval())
