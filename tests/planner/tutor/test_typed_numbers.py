import pytest

from coursepath.errors import CoursepathError
from coursepath.tutor.typed_numbers import read_number

UNITS = ("cm", "minutes", "$", "km/h", "°C", "%")


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[(text, 12) for text in ("12", "12.0", "12.", " 12 ", "+12", "１２", "12cm", "12 CM.", "12 minute", "$12")],
        *[(text, 12.5) for text in ("12,5", "12.5", "12,5 km/h", "about 12.50 °C", "~12,5%")],
        (",5", 0.5),
        ("−3", -3),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, number):
    assert read_number(typed, UNITS) == number


@pytest.mark.parametrize("typed", ["", "twelve", "12 or 13", "10-15", "1.2.3", "3/4", "nan", "1e9", "9" * 5000])
def test_anything_but_one_number_is_refused(typed):
    with pytest.raises(CoursepathError, match="Type one number"):
        read_number(typed, UNITS)


def test_a_foreign_unit_is_named():
    with pytest.raises(CoursepathError, match="“kg” is not a unit"):
        read_number("12 kg", UNITS)
