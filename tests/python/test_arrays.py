import numpy as np
import pytest

import gridhelm

BLOCKED = np.array([[0, 1, 0], [0, 0, 1]])


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8, np.int64, ">u2", np.float16, np.float32, np.float64])
@pytest.mark.parametrize(
    "layout", [np.array, np.asfortranarray, lambda a: np.repeat(a[::-1], 2, axis=1)[::-1, ::2], np.ndarray.tolist]
)
def test_any_dtype_and_layout(dtype, layout):
    weights = np.ones((2, 3)) if dtype is bool else np.arange(1, 7).reshape(2, 3)
    floor = gridhelm.Map(layout(BLOCKED.astype(dtype)), weights=layout(weights.astype(dtype)))
    assert (floor.width, floor.height, floor.blocked((1, 0)), floor.blocked((0, 1))) == (3, 2, True, False)
    assert np.array_equal(floor, BLOCKED) and np.array_equal(floor.weights(), weights)


def test_any_nonzero_is_blocked():
    assert np.asarray(gridhelm.Map([[256, 0.5, -1, 0]])).tolist() == [[True, True, True, False]]


def test_float32_weights_mean_their_shortest_decimal(planner_on):
    planner = planner_on(gridhelm.Map([[0, 0]], weights=np.full((1, 2), 1.1, np.float32)))
    assert (planner.ticks_per_second, planner.plan((0, 0), (1, 0)).cost) == (10, 1.1)


def test_four_layers_are_directions(planner_on):
    weights = np.ones((4, 1, 2))
    weights[2] = np.inf
    floor = gridhelm.Map([[0, 0]], weights=weights)
    assert floor.weight((1, 0), "west") == np.inf
    assert planner_on(floor).table([(0, 0), (1, 0)]).tolist() == [[0, 1], [np.inf, 0]]


def test_a_refused_layer_changes_nothing():
    floor = gridhelm.Map(2, 1)
    with pytest.raises(ValueError, match="x = 1, y = 0"):
        floor.set_weights([[[2, 2]], [[2, 2]], [[2, 2]], [[2, np.nan]]])
    assert not floor.has_weights("east")
