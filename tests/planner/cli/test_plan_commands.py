import json
import subprocess
import sys

import pytest

HEAD = 'institution = "home"\nstart = "fall2027"\n'
MINOR = 'name = "Minor"\n[[require]]\nname = "Core"\nall = ["cs101", "CS 201"]\n'


@pytest.fixture
def request_file(add_catalog, tmp_path):
    add_catalog("Home", [{"code": "CS 101"}, {"code": "CS 201", "prerequisites": "CS 101"}, {"code": "6.10"}])
    (tmp_path / "minor.toml").write_text(MINOR)

    def write(text, head=HEAD):
        path = tmp_path / "request.toml"
        path.write_text(head + text, encoding="utf-8")
        return path

    return write


def test_plan_forgives_spelling_and_keeps_the_students_name_for_winter(cli, request_file):
    answer = cli.json("plan", request_file('Terms = ["spring", "IAP", "Autumn"]\nGoals = "cs201"\nmax-credits = "12"'))
    assert answer["status"] == "optimal"
    assert [(term["term"], term["courses"]) for term in answer["terms"]] == [
        ("Fall 2027", ["CS 101"]),
        ("IAP 2028", ["CS 201"]),
    ]


def test_the_table_says_why_and_how_good(cli, request_file):
    output = cli("plan", request_file('programs = ["minor.toml"]')).stdout
    assert "Fills “Core” in Minor. Leads to CS 201." in output
    assert "2 terms and 6 credits: proved best." in output


def test_no_plan_is_exit_code_three_and_nothing_but_json_on_standard_output(workspace, request_file):
    path = request_file('goal = ["CS 201"]\nfinish_within = 1')
    script = "from coursepath.cli.main import main; main()"
    command = [sys.executable, "-c", script, "--workspace", workspace.path, "plan", path, "--json"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode == 3
    assert "allow one more term" in json.loads(done.stdout)["reasons"][-1]


def test_a_slip_in_the_record_is_pointed_out(cli, request_file):
    answer = cli.json("plan", request_file('completed = ["CS 1010"]\ngoal = ["CS 201"]'))
    assert answer["to_confirm"] == ["Your record has CS 1010, which is not in the catalog. Did you mean CS 101?"]


def test_failed_next_and_audit(cli, request_file):
    path = request_file('programs = ["minor.toml"]\ngrades = {"cs 101" = ["F", 3.1]}')
    assert cli.json("plan", path, "--failed", "cs201")["delay"] == 1
    assert [each["code"] for each in cli.json("plan", path, "--next")] == ["CS 201", "6.10"]
    assert cli.json("audit", path)[0]["requirements"][0]["left"] == "CS 201"
    assert "CS 101, CS 201 (planned)" in cli("audit", path, "--planned").stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('gaol = ["CS 201"]', "Did you mean goal?"),
        ('goal = ["CS 2010"]', "Did you mean CS 201?"),
        ("goal = [6.10]", "in quotes"),
        ('pinned = {6.10 = "Fall 2027"}', "put each code in quotes"),
        ('pinned = {"CS 101" = "Soon"}', "is not a term"),
        ('pinned = {"CS 101" = "Fall 2199"}', "more than 200 study terms"),
        ('terms = ["Monsoon"]', "is not a term"),
        ('grades = {"CS 101" = "great"}', "is not a grade"),
        ('waived = {"CS 201" = ["XY 1"]}', "no requisite of CS 201"),
        ('prefer = "easiest"', "soonest"),
        ("max_credits = -3", "between 0 and"),
        ("finish_within = 0", "between 1 and"),
        ('programs = ["gone.toml"]', "Cannot read"),
        ("goal = [“CS 201”]", "straight quotes"),
    ],
)
def test_a_bad_request_gets_one_clear_message(cli, request_file, text, words):
    result = cli("plan", request_file(text))
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_a_request_needs_a_start(cli, request_file):
    assert "`start` is missing" in cli("plan", request_file("", head='institution = "Home"')).stderr
