#include "formats/plans/costs_csv.hpp"

#include <array>

#include "formats/text/number_text.hpp"
#include "gridhelm/plan.hpp"

namespace gridhelm {

void append_costs(std::string& text, std::span<const double> costs) {
    std::array<char, 4096> buffer;
    char* end = buffer.data();
    for (const double cost : costs) {
        if (end + longest_number >= buffer.data() + buffer.size()) {
            text.append(buffer.data(), end - buffer.data());
            end = buffer.data();
        }
        if (cost != never) end = write_number(end, cost);
        *end++ = ',';
    }
    text.append(buffer.data(), end - buffer.data() - (costs.empty() ? 0 : 1)) += '\n';
}

}  // namespace gridhelm
