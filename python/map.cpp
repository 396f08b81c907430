#include <fmt/format.h>

#include "arrays.hpp"
#include "formats/text/npy.hpp"
#include "model/geometry.hpp"
#include "model/memory.hpp"
#include "records.hpp"

namespace gridhelm::python {
namespace {

using ArrayLike = Typed<"numpy.typing.ArrayLike">;
using Leaving = std::optional<Direction>;

nb::object helper(const char* name) { return nb::module_::import_("gridhelm._arrays").attr(name); }

Map map_of(nb::handle blocked) {
    const auto cells = nb::cast<nb::ndarray<const bool, nb::ndim<2>, nb::c_contig>>(helper("blocked_cells")(blocked));
    const auto side = [&](int axis) { return static_cast<int>(std::min<std::size_t>(cells.shape(axis), INT32_MAX)); };
    return {side(1), side(0), {reinterpret_cast<const std::uint8_t*>(cells.data()), cells.size()}};
}

void set_weights(Map& map, ArrayLike given, Leaving leaving) {
    const auto layers = nb::cast<nb::ndarray<nb::ro, nb::c_contig>>(
        helper("weight_layers")(given.object, map.height(), map.width(), !leaving));
    std::vector<double> widened;
    std::span all(static_cast<const double*>(layers.data()), layers.size());
    if (layers.dtype() == nb::dtype<float>()) {
        for (const float weight : std::span(static_cast<const float*>(layers.data()), layers.size())) {
            widened.push_back(shortest_decimal(weight));
        }
        all = widened;
    }
    Map changed = map;  // A bad weight in a later layer leaves the map as it was.
    const std::size_t cells = all.size() / layers.shape(0);
    for (std::size_t i = 0; i < layers.shape(0); ++i) {
        changed.set_weights(all.subspan(i * cells, cells), layers.shape(0) == 1 ? leaving : all_directions[i]);
    }
    map = std::move(changed);
}

template <class Element, class Value>
Array<Element> cell_array(const Map& map, Value value_of) {
    const std::size_t height = map.height();
    const std::size_t width = map.width();
    require_memory(static_cast<double>(height * width * sizeof(Element)), "the array");
    std::vector<decltype(value_of(Cell{}))> values;
    values.reserve(height * width);
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) values.push_back(value_of(Cell{x, y}));
    }
    return to_array<Element>(std::move(values), {height, width});
}

Array<bool> blocked_array(const Map& map) {
    return cell_array<bool>(map, [&](Cell cell) { return std::uint8_t{map.blocked(cell)}; });
}

Array<double> weight_array(const Map& map, Leaving leaving) {
    return cell_array<double>(map, [&](Cell cell) { return map.weight(cell, leaving); });
}

constexpr std::array plain_members{"frame", "start", "goals", "notes", "hints"};

nb::dict state_of(nb::pointer_and_handle<Map> self) {
    const Map& map = *self.p;
    nb::dict state;
    nb::dict weights;
    nb::dict walls;
    if (map.has_weights()) weights[nb::none()] = weight_array(map, {});
    for (const Direction side : all_directions) {
        if (map.has_weights(side)) weights[write(side)] = weight_array(map, side);
        if (!map.has_walls() || side > Direction::south) continue;
        walls[write(side)] = cell_array<bool>(map, [&](Cell cell) { return std::uint8_t{map.wall(cell, side)}; });
    }
    state["blocked"] = blocked_array(map);
    state["weights"] = weights;
    state["walls"] = walls;
    for (const char* name : plain_members) state[name] = self.h.attr(name);
    return state;
}

void restore(Map& place, const nb::dict& state) {
    const nb::object made = nb::cast(map_of(state["blocked"]));
    Map& map = nb::cast<Map&>(made);
    for (const auto [leaving, weights] : nb::cast<nb::dict>(state["weights"])) {
        set_weights(map, {weights}, read<Leaving>(leaving));
    }
    for (const auto [name, cells] : nb::cast<nb::dict>(state["walls"])) {
        const auto side = read<Direction>(name);
        const Map walled = map_of(cells);
        for (int y = 0; y < map.height(); ++y) {
            for (int x = 0; x < map.width(); ++x) {
                if (walled.blocked({x, y})) map.set_wall({x, y}, side);
            }
        }
    }
    for (const char* name : plain_members) made.attr(name) = state[name];
    new (&place) Map(map);
}

}  // namespace

void bind_map(nb::module_& module) {
    const auto may_be_none = nb::for_setter("value"_a.none());
    nb::class_<Map>(module, "Map",
                    "Free and blocked cells, with optional walls and weights. Arrays are [y, x]; cells are (x, y).\n\n"
                    "A weight is 1 or more; an infinite one closes its cell or direction. numpy.asarray(map) gives\n"
                    "the blocked cells.")
        .def(nb::init<int, int>(), "width"_a, "height"_a, "All cells free.")
        .def(
            "__init__",
            [](Map* place, ArrayLike blocked, std::optional<ArrayLike> weights, std::optional<Frame> frame) {
                Map map = map_of(blocked.object);
                if (weights) set_weights(map, *weights, {});
                map.frame = frame;
                new (place) Map(std::move(map));
            },
            "blocked"_a, nb::kw_only(), "weights"_a = nb::none(), "frame"_a = nb::none(),
            "From an array in which non-zero is blocked.")
        .def_prop_ro("width", &Map::width, "In cells.")
        .def_prop_ro("height", &Map::height, "In cells.")
        .def("contains", &Map::contains, "cell"_a, "Whether the cell is on the map.")
        .def("blocked", &Map::blocked, "cell"_a, "Cells off the map are blocked.")
        .def("wall", &Map::wall, "cell"_a, "side"_a, "Whether a wall stands on that side of the cell.")
        .def("weight", &Map::weight, "cell"_a, "leaving"_a = nb::none(),
             "The cell's own weight, or that of leaving it in one direction.")
        .def("weights", weight_array, "leaving"_a = nb::none(), "A copy of every cell's weight.")
        .def("set_blocked", &Map::set_blocked, "cell"_a, "blocked"_a = true, "Planners made earlier do not change.")
        .def("set_wall", &Map::set_wall, "cell"_a, "side"_a, "wall"_a = true, "A wall stops the body both ways.")
        .def("set_weight", &Map::set_weight, "cell"_a, "weight"_a, "leaving"_a = nb::none(),
             "Sets the cell's own weight, or that of leaving it in one direction.")
        .def("set_weights", set_weights, "weights"_a, "leaving"_a = nb::none(),
             "Shaped [y, x], or [4, y, x] for leaving east, south, west and north.")
        .def("has_walls", &Map::has_walls, "Whether any cell has a wall.")
        .def("has_weights", &Map::has_weights, "leaving"_a = nb::none(), "Whether any weight is other than 1.")
        .def_prop_ro("max_weight", &Map::max_weight, "The largest finite weight.")
        .def_rw("frame", &Map::frame, may_be_none, "Set on maps in metres.")
        .def_rw("start", &Map::start, may_be_none, "Set where the file marks one.")
        .def_rw("goals", &Map::goals, "Those that the file marks. A copy: assign to change it.")
        .def_rw("notes", &Map::notes, "What the reader wants its user to know, one line each.")
        .def_rw("hints", &Map::hints, "What its file says besides its cells.")
        .def(
            "__array__",
            [](const Map& map, nb::handle dtype, nb::handle copy) {
                return as_requested(nb::cast(blocked_array(map)), dtype, copy);
            },
            "dtype"_a = nb::none(), "copy"_a = nb::none(), nb::sig(array_signature))
        .def("__copy__", [](const Map& map) { return map; })
        .def("__getstate__", state_of, nb::sig("def __getstate__(self) -> object"))
        .def("__setstate__", restore, nb::sig("def __setstate__(self, state: object, /) -> None"))
        .def("__repr__", [](const Map& map) { return fmt::format("<Map {} x {}>", map.width(), map.height()); });
}

}  // namespace gridhelm::python
