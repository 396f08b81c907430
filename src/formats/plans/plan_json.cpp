#include "formats/plans/plan_json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/number_text.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

std::optional<double> finite_at(const Node& parent, std::string_view key) {
    const Node* node = parent.find(key);
    return node != nullptr ? std::optional(node->finite()) : std::nullopt;
}

std::span<const Node> list_at(const Node& parent, std::string_view key) {
    const Node* node = parent.find(key);
    return node != nullptr ? node->list() : std::span<const Node>();
}

std::size_t index_among(const Node& node, const std::vector<std::string>& names) {
    const auto found =
        std::ranges::find_if(names, [&](const std::string& name) { return same_name(name, node.text()); });
    if (found == names.end()) node.fail(unknown_name(node.key, node.text(), names));
    return found - names.begin();
}

Status read_status(const Node& node) {
    std::vector<std::string> names;
    for (int i = 0; i <= static_cast<int>(Status::search_limit); ++i)
        names.emplace_back(to_string(static_cast<Status>(i)));
    return static_cast<Status>(index_among(node, names));
}

/// The size and frame that the file states, without cells.
Map read_map(const Node& node) {
    const int width = node.at("width").integer();
    const int height = node.at("height").integer();
    Map map = at_line(node.file, node.line, [&] { return Map(width, height); });
    if (const Node* resolution = node.find("resolution")) {
        if (resolution->finite() <= 0) resolution->expected("metres above 0");
        const std::span<const Node> origin = node.at("origin").list(3, "[x, y, yaw]");
        map.frame = Frame{resolution->finite(), origin[0].finite(), origin[1].finite(), origin[2].finite()};
    }
    return map;
}

Pose read_pose(const Node& node, const Places& places) {
    const double x = node.at("x").finite();
    const double y = node.at("y").finite();
    const Node* mode = node.find("mode");
    const Node* yaw = node.find("yaw");
    const std::string name = mode != nullptr ? mode->text() : "";
    const std::string heading = mode == nullptr && yaw != nullptr ? number_text(yaw->finite()) : "";
    return at_line(node.file, node.line, [&] {
        // A lattice's modes are named by numbers, which here are never a yaw.
        Pose pose = places.pose(x, y, heading);
        if (!name.empty()) pose.mode = places.mode_named(name);
        return pose;
    });
}

PlanFile::Entry read_step(const Node& node, const Places& places) {
    if (node.kind == Node::Kind::scalar) return {node.scalar};
    PlanFile::Entry step{.command = node.at("command").text(), .time = finite_at(node, "time")};
    if (node.find("x") != nullptr || node.find("y") != nullptr || node.find("mode") != nullptr) {
        step.end = read_pose(node, places);
    }
    return step;
}

void read_contents(const Node& root, const Places& places, PlanFile& file) {
    if (const Node* status = root.find("status")) file.status = read_status(*status);
    if (const Node* start = root.find("start")) file.start = read_pose(*start, places);
    for (const Node& goal : list_at(root, "goals")) file.goals.push_back(read_pose(goal, places));
    for (const Node& stop : list_at(root, "via")) file.via.push_back(read_pose(stop, places));
    if (file.status == Status::ok) {
        for (const Node& step : root.at("steps").list()) file.steps.push_back(read_step(step, places));
    }
    file.time = finite_at(root, "time");
    file.cost = finite_at(root, "cost");
    file.depart = finite_at(root, "depart").value_or(0);
    if (const Node* stay = root.find("stay")) file.stay = stay->boolean();
    if (const Node* robot = root.find("robot")) file.robot = robot->text();
    if (const Node* trail = root.find("trail")) {
        if (const std::optional<Plan> plan = file.whole_plan()) file.trail = read_trail(*trail, *plan);
    }
}

}  // namespace

std::optional<Plan> PlanFile::whole_plan() const {
    if (!start) return std::nullopt;
    Plan plan{{status}, *start, {}, goals, via, depart, stay};
    for (const Entry& step : steps) {
        if (!step.end || !step.time) return std::nullopt;
        plan.steps.push_back({step.command, step.end->x, step.end->y, step.end->mode, *step.time});
    }
    if (status != Status::ok) return plan;
    plan.time = time.value_or(steps.empty() ? depart : plan.steps.back().time);
    plan.cost = cost.value_or(plan.time);
    return plan;
}

PlanFile read_plan_json(Source source, const Places* places) {
    const Node root = parse_json(source);
    if (root.kind != Node::Kind::map) root.expected("a plan, with 'start' and 'steps'");
    if (const Node* version = root.find("version"); version != nullptr && version->integer() != plan_file_version) {
        version->expected(fmt::format("{}; a later version needs a newer gridhelm", plan_file_version));
    }

    const Node* stated = root.find("map");
    const Map map = stated != nullptr ? read_map(*stated) : places != nullptr ? places->map() : Map(1, 1);
    if (places != nullptr && (map.width() != places->map().width() || map.height() != places->map().height())) {
        stated->fail(fmt::format("the plan was made for another map: it is {} x {}, and this one is {} x {}",
                                 map.width(), map.height(), places->map().width(), places->map().height()));
    }
    Coordinates coordinates = places != nullptr ? places->coordinates() : Coordinates::drawn;
    if (const Node* named = root.find("coordinates")) {
        coordinates =
            static_cast<Coordinates>(index_among(*named, {coordinates_names.begin(), coordinates_names.end()}));
    }

    PlanFile file;
    read_contents(root, places != nullptr ? places->with(coordinates) : Places(map, coordinates), file);
    return file;
}

}  // namespace gridhelm
