#include "formats/maps/text_maps.hpp"
#include "harness.hpp"

using namespace gridhelm;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Source source = fuzz::source_of(data, size);
    fuzz::attempt([&] {
        LineReader lines(source);
        const Map map = read_text_map(lines);
        fuzz::require(!map.start || !map.blocked(map.start->cell()));
        for (const Pose& goal : map.goals) fuzz::require(!map.blocked(goal.cell()));
    });
    return 0;
}
