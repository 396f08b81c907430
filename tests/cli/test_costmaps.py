import pytest

TRIP = "--robot diff-drive --radius 0.3 --from 0.55,1.05,0"


@pytest.fixture(params=["raw", "scale"])
def costmap(request, gridhelm, write):
    """4 m x 2 m. A wall at x = 2 m has a door 0.9 m wide, and is inflated for a radius of 0.3 m."""
    wall = [(20, y) for y in range(20) if not 5 <= y <= 13]

    def value(x, y):
        squared = min((x - a) ** 2 + (y - b) ** 2 for a, b in wall)
        return 100 if squared == 0 else 99 if squared <= 9 else 0

    values = [value(x, y) for y in range(20) for x in range(40)]
    is_raw = request.param == "raw"
    write("c.pgm", b"P5 40 20 255\n" + bytes(v if is_raw else round(2.55 * (100 - v)) for v in values))
    keys = "image: c.pgm\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 1\nfree_thresh: 0\n"
    write("c.yaml", keys + f"mode: {request.param}\n")


def test_a_costmap_is_not_inflated_twice(gridhelm, costmap):
    assert gridhelm(f"plan c.yaml {TRIP} --to 3.55,1.05,0 --json").json["time"] == 6


def test_99_stops_the_reference_point_and_100_the_body(gridhelm, costmap):
    point = "--robot diff-drive --radius 0 --from 0.55,1.05,0"
    assert "a costmap's 99" in gridhelm(f"plan c.yaml {point} --to 1.85,0.25", status=1).out
    wide = "--robot diff-drive --radius 0.5 --from 0.65,1.05,0"
    assert gridhelm(f"plan c.yaml {wide} --to 3.35,1.05 --json", status=1).json["cause"] == "too_narrow"
