#pragma once

namespace gridhelm::cli {

/// The whole program; returns its exit status. It takes over the process's signals.
int run(int argc, char** argv);

}  // namespace gridhelm::cli
