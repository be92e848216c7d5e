from minehive_proto.hive.goal_progress import Progress
from minehive_proto.hive.goals import GoalSummary
from minehive_runtime.speech.goal_news import GoalNews


def told(seconds, reason=lambda _: "", left=lambda _: 120):
    news, facts = GoalNews(), {"items": {"torch": 16}, "player": "Sam", "status": "running"}
    looks = (
        GoalSummary.model_construct(
            **facts, seconds=now, reason=reason(now), progress=Progress(done=4, total=16, seconds_left=left(now))
        )
        for now in range(seconds)
    )
    return {goal.seconds: lines for goal in looks if (lines := news.of(goal))}


def test_a_goal_is_acknowledged_with_its_estimate_and_then_told_of_ever_more_rarely():
    said = told(900, left=lambda now: 120 if now else None)
    assert list(said) == [1, 60, 180, 480, 780]
    assert said[1] == ["On it: 16 torch for Sam. That takes about 2 min."]
    assert said[60] == ["So far: 4 of 16 items, about 2 min left."]


def test_only_a_wait_that_lasts_is_told_and_only_once():
    said = told(59, reason=lambda now: "Waiting for Bob." if now < 5 or now >= 20 else "", left=lambda _: None)
    assert (list(said), said[30]) == ([3, 30], ["Held up: Waiting for Bob."])


def test_an_estimate_that_comes_late_follows_the_acknowledgement():
    said = told(59, left=lambda now: 120 if now >= 7 else None)
    assert said == {3: ["On it: 16 torch for Sam."], 7: ["We have a plan. That takes about 2 min."]}
