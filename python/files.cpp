#include "formats/text/file_io.hpp"
#include "job.hpp"

namespace gridhelm::python {
namespace {

using Subject = Typed<"Plan | gridhelm.records.Verdict | Field">;
using GivenPicture = Options<PictureOptions>;

std::string picture(const Planner& planner, Subject subject, PictureFormat format, GivenPicture given,
                    const nb::kwargs& fields) {
    PictureOptions options = with_fields(given, fields, &planner.robot());
    if (nb::isinstance(subject.object, package_member("Verdict"))) {
        const auto verdict = read<Verdict>(subject.object);
        return without_gil([&] { return draw(planner, verdict, format, options); });
    }
    if (!nb::isinstance<PythonField>(subject.object)) {
        const auto plan = read<Plan>(subject.object);
        return without_gil([&] { return draw(planner, plan, format, options); });
    }
    const auto& field = nb::cast<const PythonField&>(subject.object);
    if (options.starts.empty() && options.goals.empty()) {
        options.starts = field.marks.starts;
        options.goals = field.marks.goals;
    }
    return without_gil([&] { return draw(planner, field, format, options); });
}

void bind_pictures(nb::module_& module) {
    const auto options = "options"_a = nb::none();
    module.def(
        "picture_format", [](const Path& path) { return picture_format(path); }, "path"_a, "By the path's extension.");
    module.def(
        "draw",
        [](const Planner& planner, Subject subject, PictureFormat format, GivenPicture given,
           const nb::kwargs& fields) {
            const std::string bytes = picture(planner, subject, format, given, fields);
            return nb::bytes(bytes.data(), bytes.size());
        },
        "planner"_a, "subject"_a, "format"_a, options, "fields"_a,
        "The bytes of a picture of a Plan, a failed Plan, a Verdict or a Field. Keywords: those of PictureOptions.");
    module.def(
        "save_picture",
        [](const Path& path, const Planner& planner, Subject subject, GivenPicture given, const nb::kwargs& fields) {
            write_file(path, picture(planner, subject, picture_format(path), given, fields));
        },
        "path"_a, "planner"_a, "subject"_a, options, "fields"_a, "As draw(), to a .svg, .png or .html file.");
}

}  // namespace

void bind_files(nb::module_& module) {
    using Naming = std::optional<Coordinates>;
    const auto coordinates = "coordinates"_a = nb::none();
    module.def(
        "load_map",
        [](const Path& path, Options<MapOptions> given, const nb::kwargs& fields) {
            const MapOptions options = with_fields(given, fields);
            return without_gil([&] { return load_map(path, options); });
        },
        "path"_a, "options"_a = nb::none(), "fields"_a,
        "A MovingAI or League of Robot Runners map, a text grid, a micromouse maze, a ROS map's YAML or an SBPL "
        ".cfg.\n\n"
        "Keywords: those of MapOptions.");
    module.def(
        "parse_map", [](const std::string& text) { return parse_map(text); }, "text"_a,
        "A MovingAI map, a text grid or a micromouse maze, from memory.");
    module.def(
        "load_weights",
        [](const Path& path, Map map, Naming naming) {
            return without_gil([&] { return load_weights(path, std::move(map), naming); });
        },
        "path"_a, "map"_a, coordinates, "A copy of `map` with the weights of a .npy or CSV file.");
    module.def(
        "load_closures",
        [](const Path& path, Map map, Naming naming) {
            return without_gil([&] { return load_closures(path, map, naming); });
        },
        "path"_a, "map"_a, coordinates, "Rows of x,y,from,to[,every]; in metres, by default, on a map with a frame.");
    module.def(
        "plan_to_json",
        [](const Plan& plan, const Map& map, const PythonRobot& robot, Naming naming) {
            return plan_to_json(plan, map, robot, naming);
        },
        "plan"_a, "map"_a, "robot"_a, coordinates, "A plan file. `map` and `robot` are the planner's.");
    module.def(
        "plan_from_json", [](const std::string& json) { return plan_from_json(json); }, "json"_a,
        "A plan file, from memory.");
    module.def(
        "save_plan",
        [](const Path& path, const Plan& plan, const Map& map, const PythonRobot& robot, Naming naming) {
            save_plan(path, plan, map, robot, naming);
        },
        "path"_a, "plan"_a, "map"_a, "robot"_a, coordinates, "Writes plan_to_json(), whole or not at all.");
    module.def("load_plan", [](const Path& path) { return load_plan(path); }, "path"_a, "A plan file.");
    module.def(
        "save_field", [](const Path& path, const PythonField& field) { without_gil([&] { save_field(path, field); }); },
        "path"_a, "field"_a, "A .npy of field.costs(), whole or not at all.");
    bind_pictures(module);
}

}  // namespace gridhelm::python
