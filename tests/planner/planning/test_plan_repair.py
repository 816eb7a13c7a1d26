from coursepath.planning.record import holdings
from coursepath.planning.repair import after_failure, repair
from coursepath.planning.results import Move
from coursepath.planning.setting import Setting
from tests.planner.planning.builders import F27, F28, S28, course, plan, setting


def test_a_year_long_course_under_way_keeps_its_place_and_its_load():
    facts = setting(course("Y", credits=6, year_long=True), "A", "B", goal=("Y", "A", "B"), max_credits=6)
    request, left = after_failure(facts, plan({F27: "Y, A", S28: "B"}), ["A"])
    mended = repair(Setting(request, facts.pool, holdings(request.record, facts.pool, {}, [])), left)
    assert [(attempt.code, attempt.grade) for attempt in request.record] == [("A", "F")]
    assert (mended.moves, mended.delay) == ((Move("A", F27, F28),), 1)
