#include "gridhelm/plan.hpp"

#include <array>

namespace gridhelm {

std::string_view to_string(Status status) {
    constexpr std::array<std::string_view, 7> names{
        "ok", "no_route", "start_blocked", "goal_blocked", "start_outside", "goal_outside", "search_limit"};
    return names.at(static_cast<std::size_t>(status));
}

}  // namespace gridhelm
