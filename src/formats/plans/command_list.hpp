#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/text/line_reader.hpp"
#include "gridhelm/check.hpp"
#include "gridhelm/robot.hpp"

namespace gridhelm {

namespace limits {
inline constexpr std::size_t typed_commands = 2'000'000;  ///< With repeats written out.
}

/// Commands as a person types them: "forward x3, left, wait 2.5 s", parted by commas, semicolons, spaces or line
/// ends. `#` begins a comment.
std::vector<Instruction> read_command_list(LineReader& lines, const Robot& robot);

std::string wait_text(double seconds);

/// A plan's commands in that form, with repeats folded.
std::vector<std::string> folded_commands(const Plan& plan);

}  // namespace gridhelm
