#include "formats/robots/robot_yaml.hpp"
#include "gridhelm/files.hpp"
#include "gridhelm/metric.hpp"
#include "harness.hpp"

using namespace gridhelm;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Source source = fuzz::source_of(data, size);
    fuzz::attempt([&] { parse_footprint(source.bytes); });
    std::string printed;
    fuzz::attempt([&] { printed = robot_to_yaml(read_robot_yaml(source, {})); });
    // Bytes that are not UTF-8 print as one replacement character, which may give two modes the same name.
    if (!printed.empty() && printed.find("\xEF\xBF\xBD") == std::string::npos) {
        fuzz::require(robot_to_yaml(read_robot_yaml({"printed", printed}, {})) == printed);
    }
    return 0;
}
