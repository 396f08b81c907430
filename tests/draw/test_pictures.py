import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import gridhelm

BLOCKED, START, GOAL, ROUTE, OBSTACLE, REACHED = "#76818f", "#00966d", "#d1431f", "#0b63c5", "#f0245c", "#d5e7fa"


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)))


def where(image, colour):
    """The (x, y) of each pixel of exactly that colour."""
    return np.argwhere((image == list(bytes.fromhex(colour[1:]))).all(axis=2))[:, ::-1]


def cell_finder(image, width):
    """For a map whose first and last columns and first row hold blocked cells: the colours in a cell."""
    blocked = np.vstack([where(image, BLOCKED), where(image, OBSTACLE)])
    (left, top), right = blocked.min(axis=0), blocked[:, 0].max()
    side = round((right - left) / width)
    return lambda x, y: {
        "#" + bytes(pixel).hex()
        for pixel in image[top + y * side : top + (y + 1) * side, left + x * side : left + (x + 1) * side]
        .reshape(-1, 3)
        .tolist()
    }


def test_png_has_each_thing_in_its_cell(planner_on):
    planner = planner_on("#...# ##.#. .....")
    cell = cell_finder(pixels(gridhelm.draw(planner, planner.plan((1, 0, "east"), (4, 2)), "png")), 5)
    assert START in cell(1, 0) and GOAL in cell(4, 2) and ROUTE in cell(2, 1)
    assert not {START, GOAL, ROUTE} & (cell(3, 0) | cell(0, 2) | cell(4, 1))


def test_failure_shows_what_blocks_and_what_is_reached(planner_on):
    planner = planner_on("#..#..# #..#..# ####### #######")
    plan = planner.plan((1, 0, "east"), (4, 1))
    cell = cell_finder(pixels(gridhelm.draw(planner, plan, "png")), 7)
    assert OBSTACLE in cell(3, 0) and REACHED in cell(2, 1) and REACHED not in cell(4, 0)
    assert {"rover: no route", "in the way"} <= set(texts(gridhelm.draw(planner, plan, "svg")))


@pytest.mark.parametrize(
    "ends", [((-5, 0), (1, 0)), ((0, 0), (2**31 - 1, -(2**31))), ((2, 0), (0, 0)), ((0, 0), (0, 0))]
)
@pytest.mark.parametrize("robot", ["rover", "uva314", "superbot", "octile", "mouse"])
def test_odd_queries_still_have_pictures(ends, robot, planner_on):
    planner = planner_on("..#", robot)
    plan = planner.plan(*ends)
    assert texts(gridhelm.draw(planner, plan, "svg"))[0].startswith(robot)
    assert sum(len(where(pixels(gridhelm.draw(planner, plan, "png")), colour)) for colour in (BLOCKED, OBSTACLE)) > 0
    assert gridhelm.draw(planner, plan, "html").startswith(b"<!doctype html>")


def test_field_has_its_numbers_and_a_legend(planner_on):
    planner = planner_on("..#.")
    field = planner.field_to((0, 0))
    assert {"cost (s)", "goal", "out of reach", "blocked"} <= set(texts(gridhelm.draw(planner, field, "svg")))
    assert texts(gridhelm.draw(planner, field, "svg", mode="E"))[1] == "in mode east"
    with pytest.raises(ValueError, match="another map"):
        gridhelm.draw(planner_on(".."), field, "svg")


def test_legend_names_only_what_is_shown(planner_on):
    floor = gridhelm.Map(5, 3)
    plain = planner_on(floor)
    floor.set_weight((1, 1), 3)
    floor.set_weight((2, 2), gridhelm.never, "west")
    planner = planner_on(floor)
    plan = planner.plan((0, 0), (4, 2), via=[(4, 0)])
    other = gridhelm.trail_of(planner.plan((0, 2), (1, 2)), planner.robot)
    extras = {"weight", "one way", "stop", "closed at times", "other robot"}
    assert extras <= set(texts(gridhelm.draw(planner, plan, "svg", closures=[((0, 1), 1, 2)], others=[other])))
    assert not extras & set(texts(gridhelm.draw(plain, plain.plan((0, 0), (4, 2)), "svg")))


def test_users_text_stays_text(planner_on):
    planner = planner_on("..")
    title = '</text><b>&\x01"ü'
    assert texts(gridhelm.draw(planner, planner.plan((0, 0), (1, 0)), "svg", title=title))[0] == '</text><b>& "ü'


def test_a_large_map_gives_a_small_file(planner_on):
    planner = planner_on(gridhelm.Map(np.random.default_rng(1).random((700, 5000)) < 0.1), "octile")
    start, goal = np.argwhere(~np.asarray(planner.map))[[5000, -5000], ::-1]
    plan = planner.plan(start, goal)
    assert plan and len(gridhelm.draw(planner, plan, "svg")) < 3e6
    assert max(pixels(gridhelm.draw(planner, plan, "png")).shape) < 4400


def test_notebook_and_files(planner_on, tmp_path):
    planner = planner_on("...")
    plan, field = planner.plan((0, 0), (2, 0)), planner.field_from((0, 0))
    assert "route" in texts(plan._repr_svg_()) and "start" in texts(field._repr_svg_())
    gridhelm.save_picture(tmp_path / "PLAN.PNG", planner, plan)
    assert (tmp_path / "PLAN.PNG").read_bytes() == gridhelm.draw(planner, plan, "png")


def test_a_verdict_crosses_the_cell_at_fault_and_stars_only_the_goal(planner_on):
    planner = planner_on("#...# ##.#. .....")
    verdict = planner.check(["forward"] * 3, gridhelm.Query((1, 0, "east"), [(4, 2)]))
    cell = cell_finder(pixels(gridhelm.draw(planner, verdict, "png")), 5)
    assert OBSTACLE in cell(4, 0) and GOAL in cell(4, 2) and GOAL not in cell(3, 0)
    assert texts(gridhelm.draw(planner, verdict, "svg", caption="Late"))[:2] == ["rover: illegal at step 3", "Late"]
