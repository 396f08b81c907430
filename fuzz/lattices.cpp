#include "formats/maps/sbpl_environment.hpp"
#include "formats/robots/nav2_lattice.hpp"
#include "formats/robots/sbpl_primitives.hpp"
#include "harness.hpp"

using namespace gridhelm;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Source source = fuzz::source_of(data, size);
    fuzz::attempt([&] { parse_sbpl_environment(source.bytes, "input.cfg"); });
    fuzz::attempt([&] { parse_sbpl_primitives(source.bytes, "input.mprim", {}); });
    fuzz::attempt([&] { parse_nav2_lattice(source.bytes, "input.json", {.reverse = size % 2 == 0}); });
    return 0;
}
