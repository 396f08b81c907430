#include "formats/plans/command_list.hpp"
#include "formats/plans/plan_json.hpp"
#include "harness.hpp"

using namespace gridhelm;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Source source = fuzz::source_of(data, size);
    static const Map map = fuzz::small_map();
    static const Robot robot = Robot::builtin("uva314");
    const Places places(map, Coordinates::drawn, robot);
    fuzz::attempt([&] {
        const PlanFile file = read_plan_json(source, size % 2 == 0 ? &places : nullptr);
        if (file.trail) Schedule(map).reserve(*file.trail, static_cast<Conflicts>(size / 2 % 2));
        if (const std::optional<Plan> plan = file.whole_plan()) trail_of(*plan, robot);
    });
    fuzz::attempt([&] {
        LineReader lines(source);
        read_command_list(lines, robot);
    });
    return 0;
}
