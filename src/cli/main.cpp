#include "cli/run.hpp"

int main(int argc, char** argv) { return gridhelm::cli::run(argc, argv); }
