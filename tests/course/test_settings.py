"""course.toml, timestamps and the late policy."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcacourse.course.errors import CourseError
from pcacourse.course.settings import LatePolicy, read_settings
from pcacourse.submissions.notes import Held
from pcacourse.submissions.parsing import parse_timestamp

HEAD = "format = 1\nseed = 1\n[assignments.a]\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('deadline = "05.02.2027 23:59 +0200"', "with its zone"),
        ("deadline = 05.02.2027", "with its zone"),
        ("deadline = 2027-02-05T23:59:00", "with its zone"),
        ("deadline = 2027-02-05", "with its zone"),
        ("dedline = 2027-02-05T23:59:00Z", "dedline"),
        ("late = { percent_per_day = 10 }", "needs a `deadline`"),
        ('language = "ua"', "'uk'"),
    ],
)
def test_an_ambiguous_setting_is_refused_with_its_cause(tmp_path, line, cause):
    (tmp_path / "course.toml").write_text(HEAD + line)
    with pytest.raises(CourseError, match=cause):
        read_settings(tmp_path)


def test_settings_as_notepad_saves_them(tmp_path):
    text = f"{HEAD}deadline = 2027-02-05T23:59:00+02:00\n"
    (tmp_path / "course.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    deadline = read_settings(tmp_path).assignments["a"].deadline
    assert deadline == datetime(2027, 2, 5, 21, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("hours", "share"), [(0, 0), (0.25, 0), (0.3, 0.1), (24, 0.1), (24.1, 0.2), (999, 0.5)]
)
def test_late_policy(hours, share):
    policy = LatePolicy(percent_per_day=10, max_percent=50, grace_minutes=15)
    assert policy.share(timedelta(hours=hours)) == share


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1)),
    st.integers(-48, 56),
    st.sampled_from(["%Y-%m-%d %H:%M:%S.%f %z", "%Y-%m-%dT%H:%M:%S.%f%z"]),
)
def test_a_timestamp_keeps_its_zone(moment, quarters, style):
    moment = moment.replace(tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert parse_timestamp(moment.strftime(style)) == moment


def test_timestamps_of_the_exchange():
    assert parse_timestamp("2027-02-05 21:59:00.000001 UTC").hour == 21
    assert parse_timestamp("2027-02-05 23:59:00 EET").hour == 21
    with pytest.raises(Held):
        parse_timestamp("2027-02-05 23:59:00 Nowhere")
