from tests.planner.students.campus import campus, plan_id  # noqa: F401
