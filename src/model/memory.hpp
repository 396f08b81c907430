#pragma once

#include <string_view>

namespace gridhelm {

/// Throws LimitError, naming `purpose`, if `bytes` is more than this process could get. A double, so that callers'
/// products cannot overflow.
void require_memory(double bytes, std::string_view purpose);

}  // namespace gridhelm
