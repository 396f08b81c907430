#pragma once

#include <string>
#include <vector>

#include "cli/scene.hpp"

namespace gridhelm::cli {

struct Checked {
    std::vector<Instruction> commands;
    Verdict verdict{};
};

/// Both count steps from 1.
std::string verdict_text(const Scene& scene, const Checked& checked);
std::string verdict_json(const Scene& scene, const Checked& checked);

}  // namespace gridhelm::cli
