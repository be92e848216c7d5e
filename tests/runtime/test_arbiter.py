import asyncio
import math

from hypothesis import given
from hypothesis import strategies as st

from minehive_proto.skills.walking import MoveAway
from minehive_runtime.body_link.arbiter import Arbiter, LimbClaim, Rank
from minehive_runtime.body_link.limbs import Limbs


def request(arbiter, rank, deadline=100):
    claim = LimbClaim(rank.name, rank, deadline)
    arbiter.request(claim)
    return claim


async def test_an_order_displaces_a_step_and_the_next_step_waits_for_it():
    arbiter = Arbiter()
    step, order, next_step = (request(arbiter, rank) for rank in (Rank.STEP, Rank.ORDER, Rank.STEP))
    assert step.revoked.result().status == "interrupted"
    assert not order.granted.done()
    arbiter.release(step)
    assert arbiter.holder is order and not order.revoked.done()
    arbiter.release(order)
    assert arbiter.holder is next_step


async def test_an_overdue_claim_times_out_whether_it_holds_or_waits():
    arbiter = Arbiter()
    claims = [request(arbiter, Rank.STEP, deadline) for deadline in (10, 10, 50)]
    arbiter.tick(20)
    assert [claim.revoked.done() and claim.revoked.result().status for claim in claims] == ["timed_out"] * 2 + [False]


async def test_a_job_that_a_mode_has_kept_from_its_work_says_so_when_its_time_is_up():
    async def text_after_waiting_for(other):
        arbiter = Arbiter()
        arbiter.request(other)
        job = asyncio.create_task(Limbs(None, arbiter, "a walk", Rank.STEP, 5).perform(MoveAway(distance=8)))
        await asyncio.sleep(0.2)
        arbiter.tick(1e18)
        return (await job).text

    flight = LimbClaim("cowardice", Rank.MODE, math.inf, lambda _: True)
    assert (await text_after_waiting_for(flight)).endswith("s went to modes, above all cowardice.")
    assert await text_after_waiting_for(LimbClaim("!stay", Rank.ORDER, math.inf)) == "Ran out of time for a walk."


@given(st.lists(st.sampled_from([Rank.STEP, Rank.ORDER, "stop", "first", "last"]), max_size=30))
def test_one_claim_drives_at_a_time_and_the_limbs_never_idle_while_one_waits(moves):
    async def play():
        arbiter, open_claims = Arbiter(), []
        for move in moves:
            if isinstance(move, Rank):
                open_claims.append(request(arbiter, move))
            elif move == "stop":
                arbiter.stop("Stop.")
            elif open_claims:
                arbiter.release(open_claims.pop(0 if move == "first" else -1))
            live = [claim for claim in open_claims if not claim.revoked.done()]
            drivers = [claim for claim in open_claims if claim.granted.done()]
            assert len(drivers) == 1 if live else len(drivers) <= 1
            assert sum(claim.rank is Rank.ORDER for claim in live) <= 1

    asyncio.run(play())


@given(st.lists(st.sampled_from([Rank.STEP, Rank.ORDER, "rescue", "errand", "stop", "end", "reap"]), max_size=40))
def test_a_mode_pauses_only_what_it_may_and_no_paused_job_is_lost(moves):
    async def play():
        arbiter, open_claims = Arbiter(), []
        for move in moves:
            live_jobs = [claim for claim in arbiter.claims if claim.rank is not Rank.MODE]
            if isinstance(move, Rank):
                open_claims.append(request(arbiter, move))
            elif move in ("rescue", "errand"):
                claim = LimbClaim(move, Rank.MODE, 100, lambda _, move=move: move == "rescue")
                if arbiter.admits(claim.interrupts):
                    arbiter.request(claim)
                    open_claims.append(claim)
                    assert arbiter.holder is claim
                    assert not any(job.revoked.done() or job.granted.done() for job in live_jobs)
            elif move == "stop":
                arbiter.stop("Stop.")
            else:
                for claim in [c for c in open_claims if (c is arbiter.holder if move == "end" else c.revoked.done())]:
                    open_claims.remove(claim)
                    arbiter.release(claim)
            live = [claim for claim in open_claims if not claim.revoked.done()]
            assert set(arbiter.claims) == set(live)
            assert [claim for claim in live if claim.granted.done()] in ([], [arbiter.holder])
            assert arbiter.holder or not live
            assert len(live) == 1 or all(claim.label != "errand" for claim in live)

    asyncio.run(play())
