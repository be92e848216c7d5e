"""Which events are printed, and what an export hides."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from minehive._errors import BadInput
from minehive._export.folder import Export
from minehive._export.redaction import secrets_in, without_secret_settings, without_texts
from minehive._remote.event_filter import EventFilter, moment, types_named

NOW = datetime(2026, 3, 10, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "age"),
    [("90s", 90), (" 1.5H ", 5400), ("3d", 3 * 86400), ("2026-03-10t11:00z", 3600), ("2026-03-10T13:00+02:00", 3600)],
)
def test_since_takes_ages_and_dates(text, age):
    assert NOW - moment(text, NOW) == timedelta(seconds=age)


@pytest.mark.parametrize("hour", [0, 9, 23])
def test_a_time_of_day_is_local_and_in_the_past(hour):
    found = moment(f"{hour}:30", NOW)
    assert (found.hour, found.minute) == (hour, 30)
    assert timedelta(0) <= NOW - found < timedelta(days=1)


@pytest.mark.parametrize("text", ["", "soon", "10", "-5m", "25:00", "9" * 5000 + "d", "0001-01-01T00:00+23:00"])
def test_what_is_no_time_is_refused_with_examples(text):
    with pytest.raises(BadInput, match="10m"):
        moment(text, NOW)


def test_types_are_named_whole_by_family_or_by_pattern():
    assert types_named(["Step", "vote.ended"]) == {"step.started", "step.ended", "vote.ended"}
    assert types_named(["tool.*ed"]) == {"tool.added", "tool.removed", "tool.called"}
    with pytest.raises(BadInput, match=r'Did you mean "goal\.ended"'):
        types_named(["goal.end"])


def test_a_name_counts_where_it_takes_part_and_not_where_it_is_mentioned():
    ada = EventFilter(names={"ada"})
    for data in ({"agent": "Ada"}, {"agents": ["Bob", "ADA"]}, {"target": "Ada"}, {"caller": {"name": "Ada"}}):
        assert ada.passes("any", NOW, data)
    for data in ({"agent": "Adam", "text": "Ada"}, {"target": {"kind": "block"}, "agent": None}):
        assert not ada.passes("any", NOW, data)
    assert not EventFilter(since=NOW).passes("any", NOW - timedelta(seconds=1), {})


def test_settings_lose_their_secrets_and_keep_the_rest():
    params = {
        "apiKey": "SECRET-one",
        "extra_headers": {"X-Auth": "Bearer SECRET-two"},
        "aws_secret_access_key": "SECRET-three",
        "max_tokens": 100,
    }
    model = {"url": "https://me:SECRET@models.test:8443/SECRET?key=SECRET", "params": params}
    settings = {"fallback_models": [model], "MINEHIVE_DAILY_UNPRICED_TOKENS": "100000000", "MINEHIVE_TOKEN": "short"}
    kept = without_secret_settings(settings)
    assert "SECRET" not in json.dumps(kept) and kept["MINEHIVE_TOKEN"] == "[hidden]"
    assert kept["fallback_models"][0]["url"] == "https://models.test:8443"
    assert kept["fallback_models"][0]["params"]["max_tokens"] == 100
    said = {"texts": ["use SECRET-two, in short 100000000"]}
    assert without_texts(said, set(secrets_in(settings))) == {"texts": ["use [hidden], in short 100000000"]}


def test_an_export_overwrites_nothing(tmp_path):
    (tmp_path / "notes").write_text("mine")
    for taken in (tmp_path, tmp_path / "notes"):
        with pytest.raises(BadInput, match="Name a new folder"):
            Export(taken)
