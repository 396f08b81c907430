"""The replay page, in headless Chromium."""

import shutil

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import gridhelm

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a picture's page. The test fails if the page logs anything or asks for anything but itself."""
    page = browser.new_page(viewport={"width": 1000, "height": 700})
    path = tmp_path / "page.html"
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith((path.as_uri(), "data:")) or faults.append(request.url))

    def open_page(planner, subject, **options):
        gridhelm.save_picture(path, planner, subject, **options)
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def colour_at(page, canvas, x, y):
    """Of the point (x, y) in cells, once the page has drawn what it was asked to."""
    return page.evaluate(
        """async ([id, x, y]) => {
            for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
            const at = [view.left + x * view.scale, view.top + y * view.scale];
            const pen = new OffscreenCanvas(1, 1).getContext("2d");
            pen.drawImage(document.getElementById(id), ...at.map(Math.floor), 1, 1, 0, 0, 1, 1);
            const [r, g, b, a] = pen.getImageData(0, 0, 1, 1).data;
            return a === 0 ? "none" : b > r && g > r ? "blue" : b > r ? "purple" : r > b ? "orange" : "white";
        }""",
        [canvas, x, y],
    )


def lit(page):
    return page.locator(".step[aria-current] .command")


def test_steps_scrubs_and_plays(show, planner_on):
    planner = planner_on("... ...")
    page = show(planner, planner.plan((0, 0, "east"), (2, 1)))
    expect(lit(page)).to_have_text("start")
    assert colour_at(page, "actors", 0.5, 0.75) == "blue"
    for command in ["forward", "forward", "right"]:
        page.click("#forward")
        expect(lit(page)).to_have_text(command)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#clock")).to_have_text("2 s")
    assert [colour_at(page, "actors", x, 0.75) for x in (0.5, 2.5)] == ["none", "blue"]

    page.locator("#slider").fill("0.5")
    expect(page.locator("#clock")).to_have_text("0.5 s")
    assert colour_at(page, "actors", 1, 0.75) == "blue"
    page.locator(".step").nth(3).click()
    expect(page.locator("#clock")).to_have_text("3 s")

    page.select_option("#speed", "4")
    page.click("#play")
    expect(page.locator("#clock")).to_have_text("4 s")
    expect(page.locator("#play")).to_have_text("Play")
    assert colour_at(page, "actors", 2.75, 1.5) == "blue"


def test_pans_and_zooms_round_the_pointer(show, planner_on):
    planner = planner_on(gridhelm.Map(40, 30))
    page = show(planner, planner.field_to((3, 3)))
    expect(page.locator("#controls")).to_be_hidden()
    assert colour_at(page, "floor", 30, 25) != "none"
    read = "[view.scale, view.left, view.top]"
    scale, left, top = fitted = page.evaluate(read)
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(340, 280)
    page.mouse.up()
    assert page.evaluate(read) == pytest.approx([scale, left + 40, top - 20])

    x = 340 - page.locator("#actors").bounding_box()["x"]
    page.mouse.wheel(0, -300)
    page.wait_for_function(f"view.scale > {scale}")
    assert page.evaluate(f"({x} - view.left) / view.scale") == pytest.approx((x - left - 40) / scale)
    page.click("#fit")
    assert page.evaluate(read) == fitted


def test_names_stay_text(show, planner_on):
    name = "</script><b>"
    robot = gridhelm.Robot(name=f"<!--</title>{name}", modes=[name], commands=[gridhelm.Command(name, move=(1, 0))])
    planner = planner_on("..", robot)
    page = show(planner, planner.plan((0, 0), (1, 0)))
    page.click("#forward")
    expect(lit(page)).to_have_text(name)
    expect(page.locator("h1")).to_have_text(f"<!--</title>{name}: 1 s")
    assert page.locator("b").count() == 0


def test_closures_and_other_robots_move(show, planner_on):
    planner = planner_on("........ ........ ........")
    other = gridhelm.trail_of(planner.plan((7, 2, "west"), (4, 2)), planner.robot)
    page = show(planner, planner.plan((0, 0, "east"), (7, 0)), closures=[((2, 1), 1, 2, 4)], others=[other])
    for time, door, other_x in [(0, "none", 7), (2, "orange", 5), (3, "none", 4), (5, "orange", 4)]:
        page.locator("#slider").fill(str(time))
        assert colour_at(page, "actors", 2.5, 1.5) == door
        assert [colour_at(page, "actors", x + 0.5, 2.5) for x in (other_x - 1, other_x)] == ["none", "purple"]


def test_panel_shifts_under_the_cursor(show, planner_on):
    planner = planner_on("..... ####. .....", gridhelm.Robot.builtin("superbot", period=2))
    plan = planner.plan((0, 0), (0, 2))
    page = show(planner, plan)
    buttons = ["left", "right", "up", "down"]
    for step in plan.steps:
        page.click("#forward")
        shifts = int(step.time // 2) % 4
        expect(page.locator("#panel .button")).to_have_text(buttons[-shifts:] + buttons[:-shifts])
        expect(page.locator("#panel [aria-current]")).to_have_text(step.mode)


def test_a_large_map_does_little_work_for_each_frame(show, planner_on):
    blocked = np.random.default_rng(1).random((2000, 2000)) < 0.15
    blocked[:3, :3] = blocked[-3:, -3:] = False
    planner = planner_on(gridhelm.Map(blocked))
    page = show(planner, planner.plan((1, 1), (1998, 1998)))
    assert colour_at(page, "floor", 1000, 500) != "none"
    page.evaluate("() => { window.floors = 0; CanvasRenderingContext2D.prototype.drawImage = () => floors++; }")
    page.click("#play")
    page.wait_for_function("player.time > 50")
    assert page.evaluate("floors") == 0
    page.locator("#slider").press("End")
    expect(lit(page)).to_be_in_viewport()
    assert page.locator(".step").count() < 40
