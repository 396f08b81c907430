#include "formats/robots/robot_yaml.hpp"

#include <fmt/format.h>

#include "formats/text/document.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/metric.hpp"
#include "model/geometry.hpp"
#include "model/names.hpp"
#include "robots/body.hpp"

namespace gridhelm {
namespace {

Cell read_offset(const Node& node) {
    const std::span<const Node> pair = node.list(2, "[east, south] in cells");
    return {pair[0].integer(), pair[1].integer()};
}

std::vector<Cell> read_offsets(const Node& node) {
    if (node.kind != Node::Kind::list || (!node.children.empty() && node.children[0].kind == Node::Kind::scalar)) {
        node.expected("a list of offsets, such as [[0, 0], [1, 0]]");
    }
    std::vector<Cell> cells;
    for (const Node& offset : node.children) cells.push_back(read_offset(offset));
    return cells;
}

std::vector<std::string> read_names(const Node& node) {
    if (node.kind == Node::Kind::scalar && node.scalar.find(',') == std::string::npos) return {node.scalar};
    std::vector<std::string> names;
    for (const Node& name : node.list()) names.push_back(name.text());
    return names;
}

std::vector<Vertex> read_footprint(const Node& node) {
    // Nav2's parameter files hold it as a string.
    if (node.kind == Node::Kind::scalar)
        return at_line(node.file, node.line, [&] { return parse_footprint(node.scalar); });
    if (node.list().empty()) node.expected("at least three corners");
    std::vector<Vertex> corners;
    for (const Node& corner : node.list()) {
        const std::span<const Node> pair = corner.list(2, "corners, each [forward, left] in metres");
        corners.push_back({pair[0].finite(), pair[1].finite()});
    }
    return corners;
}

/// The heading after turning from east.
std::string read_turn(const Node& node) {
    const std::vector<std::string> turns{"right", "back", "left"};
    for (std::size_t i = 0; i < turns.size(); ++i) {
        if (same_name(node.text(), turns[i])) return std::string(compass_names[i + 1]);
    }
    node.fail(unknown_name("turn", node.text(), turns));
}

Command read_command(const Node& node) {
    if (node.kind != Node::Kind::map) node.expected("commands such as {name: forward, move: [1, 0], time: 1}");
    node.allow_keys({"name", "from", "to", "turn", "move", "time", "penalty", "through", "passes", "path"});
    for (const Node& entry : node.entries()) {
        if (entry.kind == Node::Kind::null && same_name(entry.key, "time")) entry.expected("a number");
    }
    Command command{.name = node.at("name").text()};
    if (const Node* from = node.find("from")) command.from = from->text();
    if (const Node* to = node.find("to")) command.to = to->text();
    if (const Node* turn = node.find("turn")) command.to = read_turn(*turn);
    if (const Node* move = node.find("move")) command.move = read_offset(*move);
    if (const Node* time = node.find("time")) command.time = time->number();
    if (const Node* penalty = node.find("penalty")) command.penalty = penalty->number();
    if (const Node* through = node.find("through")) command.through = read_offsets(*through);
    if (const Node* passes = node.find("passes")) command.passes = read_offsets(*passes);
    if (const Node* path = node.find("path")) {
        for (const Node& point : path->list()) {
            const std::span<const Node> pose = point.list(3, "[east, south, radians]");
            command.path.push_back({pose[0].number(), pose[1].number(), pose[2].number()});
        }
    }
    return command;
}

class RobotReader {
public:
    explicit RobotReader(Source source) : root_(parse_yaml(source)) {}

    Robot read(const RobotOptions& options) {
        if (root_.kind != Node::Kind::map) root_.expected("a robot: 'modes' or 'headings: 4', and 'commands'");
        require_version();
        root_.allow_keys({"version", "name", "headings", "modes", "commands", "start", "body", "waits", "clock",
                          "ticks_per_second", "angles", "radius", "footprint", "resolution"});
        read_modes();
        read_body();
        read_settings();
        read_commands();
        try {
            if (is_short_form_) spec_ = rotate_to_four_headings(std::move(spec_));
            // First without the options, so that whatever is wrong is the file's fault and has a line.
            const Node* footprint = root_.find("footprint");
            at_line(root_.file, footprint != nullptr ? footprint->line : 0, [&] { apply_options(spec_, {}); });
            spec_ = Robot(spec_).spec();
        } catch (const RobotError& error) {
            place_of(error).fail(error.what());
        }
        apply_options(spec_, options);
        return Robot(std::move(spec_));
    }

private:
    void require_version() const {
        const Node* version = root_.find("version");
        if (version == nullptr || version->integer() == robot_file_version) return;
        version->expected(fmt::format("{}; a later version needs a newer gridhelm", robot_file_version));
    }

    void read_modes() {
        const Node* headings = root_.find("headings");
        const Node* modes = root_.find("modes");
        is_short_form_ = headings != nullptr;
        if (!is_short_form_) {
            if (modes == nullptr) root_.fail("the key 'modes' is missing; the short form has 'headings: 4' instead");
            spec_.modes = read_names(*modes);
            return;
        }
        if (headings->integer() != 4) headings->expected("4; any other robot lists its 'modes'");
        if (modes != nullptr) modes->fail("found both 'modes' and 'headings', expected one of them");
        spec_.modes = {std::string(compass_names[0])};
    }

    void read_body() {
        if (const Node* body = root_.find("body");
            body != nullptr && body->kind == Node::Kind::map && !is_short_form_) {
            for (const Node& entry : body->entries()) spec_.body[entry.key] = read_offsets(entry);
        } else if (body != nullptr) {
            const std::vector<Cell> cells = read_offsets(*body);
            if (cells.empty()) body->expected("at least one cell");
            if (cells.size() * spec_.modes.size() > limits::swept_cells) {
                body->fail(fmt::format("the bodies cover more than the limit of {} cells", limits::swept_cells));
            }
            for (const std::string& mode : spec_.modes) spec_.body[mode] = cells;
        }
        if (const Node* radius = root_.find("radius")) spec_.radius = radius->number();
        if (const Node* footprint = root_.find("footprint")) spec_.footprint = read_footprint(*footprint);
    }

    void read_settings() {
        if (const Node* name = root_.find("name")) spec_.name = name->text();
        if (const Node* start = root_.find("start")) spec_.start = start->text();
        if (const Node* waits = root_.find("waits")) spec_.waits = read_names(*waits);
        if (const Node* ticks = root_.find("ticks_per_second")) spec_.ticks_per_second = ticks->integer();
        if (const Node* resolution = root_.find("resolution")) spec_.resolution = resolution->number();
        if (const Node* angles = root_.find("angles")) {
            for (const Node& entry : angles->entries()) spec_.angles[entry.key] = entry.number();
        }
        if (const Node* clock = root_.find("clock")) {
            clock->allow_keys({"every", "shift"});
            spec_.clock = Clock{.every = clock->at("every").number()};
            if (const Node* shift = clock->find("shift")) {
                for (const Node& entry : shift->entries()) spec_.clock->shift[entry.key] = entry.text();
            }
        }
    }

    void read_commands() {
        std::size_t listed_cells = 0;
        for (const Node& node : root_.at("commands").list()) {
            Command command = read_command(node);
            if (const Node* turn = node.find("turn"); turn != nullptr && !is_short_form_) {
                turn->fail("'turn' needs 'headings: 4'; with 'modes', a command has 'from' and 'to'");
            }
            if (is_short_form_ && (node.find("from") != nullptr || node.find("to") != nullptr)) {
                node.fail("with 'headings: 4' a command has 'turn' (left, right or back), not 'from' or 'to'");
            }
            // A command that names no mode works in each of them.
            for (const std::string& from : command.from.empty() ? spec_.modes : std::vector{command.from}) {
                listed_cells += command.path.size() + (command.through ? command.through->size() : 0) +
                                (command.passes ? command.passes->size() : 0);
                if (spec_.commands.size() == limits::commands || listed_cells > limits::swept_cells) {
                    throw LimitError(located(node.file, node.line,
                                             fmt::format("the robot is past the limit of {} commands or {} swept cells",
                                                         limits::commands, limits::swept_cells)));
                }
                spec_.commands.emplace_back(command).from = from;
                command_nodes_.push_back(&node);
            }
        }
    }

    const Node& place_of(const RobotError& error) const {
        const Node* parent = &root_;
        // The short form's commands come round once for each heading.
        if (error.command >= 0) parent = command_nodes_[error.command % command_nodes_.size()];
        if (error.key == "every" || error.key == "shift") parent = &root_.at("clock");
        const Node* value = parent->find(error.key);
        return value != nullptr ? *value : *parent;
    }

    Node root_;
    RobotSpec spec_;
    bool is_short_form_ = false;
    std::vector<const Node*> command_nodes_;
};

}  // namespace

Robot read_robot_yaml(Source source, const RobotOptions& options) { return RobotReader(source).read(options); }

}  // namespace gridhelm
