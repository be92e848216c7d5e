"""The dashboard in a real browser, used as a person would use it."""

import re

import pytest
from playwright.sync_api import expect

from tests.cli.user import eventually
from tests.support.browser import PATIENCE_MS, chromium
from tests.support.game import GROUND
from tests.support.schematic_files import sponge_3
from tests.support.stack import TOKEN

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
SECTIONS = ("Swarm", "Goals", "Stock", "Cooperation", "Trust", "Tools", "System")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(browser, stack):
    """A page that has not signed in. A script error or a breach of the page's policy fails the test."""
    with browser.new_context(base_url=str(stack.api.base_url), viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda line: re.search("Security Policy|Trusted", line.text) and faults.append(line.text))
        yield page
        assert faults == []


@pytest.fixture
def page(visitor, stack):
    visitor.goto(link(stack))
    expect(visitor.get_by_role("heading", name="Swarm")).to_be_visible()
    return visitor


def link(stack):
    return f"/#code={stack.api.post('/v1/sign-ins').json()['code']}"


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def enter(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def open_section(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()


def test_a_bot_is_spawned_and_its_goal_fills_in(page, game):
    ada = f"Ada{game.site}"
    expect(card(page, "Bots")).to_contain_text("The swarm has no bots")
    enter(page, "Name of a new bot", "no spaces")
    expect(page.get_by_role("alert")).to_contain_text("is not a Minecraft name")
    enter(page, "Name of a new bot", ada)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(card(page, "Bots").get_by_role("meter", name="Health")).to_have_attribute("aria-valuenow", "20")
    game.put(ada, 0, 0, 0)
    game.give(ada, oak_log=1)

    enter(page, "Goal", "4 sticks")
    plan = card(page, "Progress")
    expect(plan).to_contain_text(re.compile("4 sticks.?done.*4 of 4 items"))
    assert game.count(ada, "stick") == 4
    expect(plan.get_by_role("list", name=ada).locator("li[data-tone=good]")).to_have_count(2)
    plan.get_by_role("link", name="Details").click()
    expect(card(page, "Steps")).to_contain_text("craft 4 oak_planks")
    for _ in range(2):
        game.ending(game.add_goal(text="4 sticks"))
    ids = [goal["id"] for goal in game.api.get("/v1/goals", params={"limit": 3}).json()]
    assert [goal["id"] for goal in game.api.get("/v1/goals", params={"limit": 2, "before": ids[0]}).json()] == ids[1:]

    expect(page.get_by_role("switch", name="Hive")).not_to_be_checked()  # the goal had it on
    page.get_by_role("switch", name="Hive").click()
    expect(page.get_by_role("switch", name="Hive")).to_be_checked()
    page.get_by_role("button", name="Stop everything").press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Everything has been stopped")
    assert game.api.get("/v1/hive").json() == {"enabled": False}

    open_section(page, "Swarm")
    colour_in_the_middle = """canvas => [...canvas.getContext('2d')
        .getImageData(canvas.width / 2 + 40, canvas.height / 2 + 40, 1, 1).data]"""
    eventually(lambda: (seen := page.locator("canvas").evaluate(colour_in_the_middle))[1] > seen[0] > seen[2])
    page.locator("canvas").click()  # the map has the only bot in its middle
    expect(card(page, "Condition")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    expect(card(other, "Condition")).to_be_visible()
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(card(page, "Bots")).to_contain_text("The swarm has no bots")
    expect(card(other, "Condition")).to_have_count(0)
    eventually(lambda: ada not in game.players())


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (360, 700)], ids=["desktop", "phone"])
def test_a_building_is_placed_on_the_map_and_followed_by_its_blocks(page, game, width, height):
    """In words on a phone, and from a dropped file on a desktop."""
    page.set_viewport_size({"width": width, "height": height})
    (ada,) = game.spawn("Ada")
    game.give(ada, bricks=10)
    eventually(lambda: game.agent(ada)["inventory"] == {"bricks": 10})
    expect(page.get_by_role("button", name="Show all bots")).to_be_visible()
    if width < 600:
        x, y, z = click_near(page, game, "Position")
        enter(page, "Goal for this place", "a 5 by 2 wall of bricks")
    else:
        schematic = page.get_by_role("group", name="Schematic")
        drop(page, "torn.schem", b"no schematic")
        expect(schematic.get_by_role("alert")).to_be_visible()
        drop(page, "wall.schem", sponge_3([[["bricks"]] * 5] * 2))
        expect(schematic).to_contain_text(re.compile("1 . 5 blocks, 2 high.*takes 10 blocks"))
        schematic.get_by_role("button", name="Turn").click()
        x, y, z = click_near(page, game, "Corner")
        expect(schematic).to_contain_text(re.compile("5 . 1 blocks, 2 high.*takes 10 blocks"))
        schematic.get_by_role("button", name="Build it").click()

    goal, counts = card(page, "Progress"), []
    expect(goal).to_contain_text(f"building of 10 blocks at {game.x + x}, {GROUND + y}, {game.z + z}")
    page.evaluate("scrollTo(0, 0)")
    expect(goal.get_by_role("meter", name="Progress")).to_be_in_viewport()

    def is_finished():
        counts.append(int(re.search(r"(\d+) of 10 blocks", goal.inner_text())[1]))
        assert counts[-1] <= sum(game.has_block(x + dx, y + dy, z, "bricks") for dx in range(5) for dy in range(2))
        return counts[-1] == 10

    eventually(is_finished)
    assert counts == sorted(counts) and counts[0] < 10
    expect(page.get_by_role("status")).to_contain_text("Goal done. The building stands")


def click_near(page, game, field):
    """Clicks the map south-east of its middle, once that shows the bot's land. Returns the cell in the game's terms."""
    canvas, position = page.locator("canvas"), page.get_by_label(field, exact=True)

    def chosen():
        for button in page.get_by_role("button", name="Forget this choice").all():
            button.click()
        page.get_by_role("button", name="Show all bots").click()
        before, box = position.count() and position.input_value(), canvas.bounding_box()
        canvas.click(position={"x": box["width"] / 2 + 30, "y": box["height"] / 2 + 40})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        if not position.count() or position.input_value() == before:
            return None
        x, y, z = map(int, position.input_value().split())
        return abs(x - game.x) < 30 and (x - game.x, y - GROUND, z - game.z)

    cell = eventually(chosen)
    assert cell[1] == 0
    return cell


def drop(page, name, content):
    dropping = """([name, bytes]) => {
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name))
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
    }"""
    page.evaluate(dropping, [name, list(content)])


def test_a_bot_is_steered_and_explains_itself_and_markup_stays_text(page, game, model, owner):
    (ada,) = game.spawn("Ada", profile={"model": model.spec, "personality": MARKUP})
    game.give(ada, oak_log=1)
    card(page, "Bots").get_by_role("link", name=ada).click()
    model.replies = ['!craftRecipe("oak_planks")', f"Done {MARKUP}"]
    enter(page, "Message or command", "make planks")
    expect(card(page, "Chat and commands")).to_contain_text(f"Done {MARKUP}")
    expect(card(page, "Inventory")).to_contain_text("4 oak planks")
    first = card(page, "Turns").get_by_role("listitem").filter(has_text="the operator: make planks")
    expect(first).to_contain_text(
        re.compile(r'20 \+ 10 tokens.*Command!craftRecipe\("oak_planks"\)Outcomedone Crafted')
    )
    first.get_by_text("Whole prompt").click()
    expect(first).to_contain_text(MARKUP)

    model.replies = ["Hello."]
    owner.say(f"{ada} {MARKUP}")
    expect(card(page, "Activity")).to_contain_text(re.compile(f"heard Owner1 say: .*{re.escape(MARKUP)}"))
    assert page.locator("main b, main img[src=x]").count() == 0

    hunting = page.get_by_role("switch", name="hunting")
    was_on = hunting.is_checked()
    hunting.press("Space")
    expect(hunting).to_be_checked(checked=not was_on)
    expect(hunting).to_be_focused()
    assert game.command(ada, "!modes")["data"]["modes"]["hunting"]["on"] is not was_on
    enter(page, "Message or command", "!inventory")
    expect(card(page, "Chat and commands")).to_contain_text("4 oak_planks")
    page.reload()
    expect(card(page, "Chat and commands")).to_contain_text(re.compile("make planks.*Hello.*4 oak_planks"))
    expect(page.get_by_role("img", name=f"What {ada} sees")).to_have_js_property("naturalWidth", 480)


def test_a_trust_score_opens_to_its_events_and_every_view_fits_a_phone(page, game):
    ada, bob = game.spawn("Ada", "Bob")
    game.give(bob, bread=3)
    game.api.post("/v1/requests", json={"sender": ada, "target": bob, "action": "give", "params": "3 bread"})
    tool = {"provider": "pages", "name": "marked_up", "description": MARKUP, "command": "list", "as_caller": True}
    game.api.post("/v1/tools", json=tool).raise_for_status()
    try:
        open_section(page, "Tools")
        expect(card(page, "pages")).to_contain_text(MARKUP)
        assert page.locator("main b, main img").count() == 0
    finally:
        game.api.delete("/v1/tools/marked_up")
    open_section(page, "Cooperation")
    expect(card(page, "Requests").get_by_role("listitem").first).to_contain_text(re.compile(f"{ada}asked{bob}.*done"))

    open_section(page, "Trust")
    card(page, "All scores").get_by_role("link", name=bob).press("Enter")
    why = card(page, "Why this score")
    expect(why).to_contain_text(re.compile(f"Delivered to {ada}: 3 . bread"))
    why.get_by_role("link", name="request").click()
    expect(page.get_by_role("region", name=re.compile("^Request .+"))).to_contain_text(f"{bob} is to give 3 bread")
    page.goto("/#/trust/Mistyped")
    expect(why).to_contain_text("There is no record of Mistyped")
    card(page, "All scores").get_by_role("link", name=bob).click()
    score = game.api.get(f"/v1/reputation/{bob}").json()["score"]
    assert score > 0.5
    expect(why).to_contain_text(f"{score:.2f}{bob}")
    page.get_by_role("link", name=f"{ada}, trust 0.50").press("Enter")
    expect(why).to_contain_text("No record yet")

    game.give(ada, nautilus_shell=7)
    open_section(page, "Stock")
    expect(card(page, "Items").get_by_role("row", name="nautilus shell")).to_contain_text(f"7 with {ada}")

    open_section(page, "Swarm")
    west, _, north = click_near(page, game, "Position")
    box = page.locator("canvas").bounding_box()
    page.locator("canvas").click(position={"x": box["width"] / 2 + 90, "y": box["height"] / 2 + 80})
    page.get_by_role("button", name="Protect it").click()
    (area,) = eventually(lambda: [each for each in game.api.get("/v1/areas").json() if each["name"] == "protected 1"])
    game.api.delete("/v1/areas/protected 1")
    assert (area["kind"], area["low"]["x"], area["low"]["z"]) == ("protected", game.x + west, game.z + north)
    assert area["high"]["x"] > area["low"]["x"] and area["low"]["y"] < GROUND - 64 < 320 < area["high"]["y"]

    page.set_viewport_size({"width": 360, "height": 700})
    for title in SECTIONS:
        open_section(page, title)
        expect(page.get_by_text("Loading…")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, title


def test_signing_out_in_one_tab_ends_the_session_in_all(visitor, stack):
    used = link(stack)
    visitor.goto(used)
    expect(card(visitor, "Bots")).to_be_visible()
    other = visitor.context.new_page()
    other.goto(link(stack))
    expect(card(other, "Bots")).to_be_visible()
    kept = other.evaluate("({...localStorage})")
    assert TOKEN not in str(kept)
    session = {"Authorization": f"Bearer {kept['minehive.session']}"}
    assert stack.api.get("/v1/agents", headers=session).is_success

    visitor.bring_to_front()
    visitor.get_by_role("button", name="Sign out").click()
    expect(other.get_by_role("heading", name="Sign in to your swarm")).to_be_visible()
    eventually(lambda: stack.api.get("/v1/agents", headers=session).status_code == 401)
    visitor.goto(used)
    expect(visitor.get_by_role("alert")).to_contain_text("has been used")


def test_signing_in_shows_the_token_to_nobody_and_a_hidden_or_cut_off_page_rests(visitor, stack):
    sent = []
    visitor.on("request", sent.append)
    visitor.goto("/#code=1-expired")
    expect(visitor.get_by_role("alert")).to_contain_text("This link has expired")
    enter(visitor, "API token", "wrong")
    expect(visitor.get_by_role("alert")).to_contain_text("That is not this swarm's token")
    enter(visitor, "API token", f" {TOKEN} ")
    visitor.get_by_role("button", name="Sign out").click()
    visitor.goto(link(stack))
    expect(card(visitor, "Bots")).to_be_visible()
    visitor.reload()
    expect(card(visitor, "Bots")).to_be_visible()
    assert "code" not in visitor.url
    assert all(request.url.startswith(str(stack.api.base_url)) for request in sent)
    assert not any(TOKEN in request.url or request.headers.get("referer") for request in sent)

    visitor.context.set_offline(True)
    expect(visitor.get_by_role("alert")).to_contain_text("Start minehive up")
    visitor.context.set_offline(False)
    expect(visitor.get_by_role("alert")).to_have_count(0)

    # A browser without a screen hides no tab, so the page is told that it is hidden. Its fetches are counted inside it.
    fetches_while_hidden = """async () => {
        let count = 0
        window.fetch = new Proxy(fetch, { apply: (...call) => (count++, Reflect.apply(...call)) })
        Object.defineProperty(document, 'hidden', { value: true })
        document.dispatchEvent(new Event('visibilitychange'))
        await new Promise((resolve) => setTimeout(resolve, 2500))
        return count
    }"""
    assert visitor.evaluate(fetches_while_hidden) == 0
