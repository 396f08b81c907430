#include "formats/tables.hpp"

#include "formats/plans/queries.hpp"
#include "harness.hpp"

using namespace gridhelm;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Source source = fuzz::source_of(data, size);
    static const Map map = fuzz::small_map();
    static const Robot rover = Robot::builtin("rover");
    const Places places(map, static_cast<Coordinates>(size % 3), rover);
    fuzz::attempt([&] { parse_pose(source.bytes, places); });
    fuzz::attempt([&] { read_weights(source, places); });
    fuzz::attempt([&] {
        LineReader lines(source);
        read_points(lines, places);
    });
    fuzz::attempt([&] {
        LineReader lines(source);
        read_closures(lines, places);
    });
    fuzz::attempt([&] {
        LineReader lines(source);
        const std::unique_ptr<QueryReader> queries = open_queries(lines, places, "small.map", true);
        std::string text = queries->header();
        for (GivenQuery query; queries->next(query, text);) fuzz::require(text.ends_with(','));
    });
    return 0;
}
