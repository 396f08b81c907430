#include "cli/run.hpp"

#include <cerrno>
#include <new>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "gridhelm/files.hpp"

namespace gridhelm::cli {

int run(int argc, char** argv) {
    take_over_signals();
    try {
        const Arguments arguments = parse_arguments(argc, argv);
        return arguments.command != nullptr ? arguments.command(arguments) : exit_answered;
    } catch (const FileError& error) {
        if (error.code == EPIPE) return exit_answered;  // Whoever was reading has all that they want.
        complain(error.what());
    } catch (const std::bad_alloc&) {
        complain("there is not enough memory for this job");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return exit_bad_input;
}

}  // namespace gridhelm::cli
