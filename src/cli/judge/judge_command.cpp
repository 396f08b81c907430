#include <fmt/format.h>

#include <exception>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/judge/board_solver.hpp"
#include "cli/judge/judge_explain.hpp"
#include "cli/pipeline.hpp"
#include "formats/text/number_text.hpp"
#include "gridhelm/draw.hpp"

namespace gridhelm::cli {
namespace {

// About a millisecond of work, in a core's cache.
constexpr std::size_t chunk_cases = 1024;
constexpr std::size_t chunk_words = 16'384;

struct Chunk {
    JudgeCases input;
    std::size_t cases_before = 0;
    std::string output;
    std::optional<BoardSolver> solver;
    std::exception_ptr fault;  // It comes after the answers in `output`.
};

class Judging {
public:
    Judging(const Arguments& arguments, const Judge& judge)
        : arguments_(arguments),
          judge_(judge),
          chosen_case_(arguments.chosen_case.value_or(1)),
          robot_(Robot::builtin(judge.robot)),
          lines_(arguments.input.empty() ? "-" : arguments.input),
          reader_(judge.open(lines_)) {}

    void run() {
        std::vector<Chunk> chunks(pipeline_slots(arguments_.threads));
        run_pipeline(arguments_.threads, {.read = [&](std::size_t slot) { return read(chunks[slot]); },
                                          .work = [&](std::size_t slot) { solve(chunks[slot]); },
                                          .write = [&](std::size_t slot) { write(chunks[slot]); }});
        for (const std::string& line : reader_->notes) note(line);
        if ((arguments_.chosen_case || !arguments_.picture.empty()) && cases_read_ < chosen_case_)
            throw InputError(fmt::format("there is no case {}: the input has {}", chosen_case_, cases_read_));
    }

private:
    bool read(Chunk& chunk) {
        if (has_ended_) return false;
        JudgeCases& input = chunk.input;
        input.cases.clear();
        input.free_cells.clear();
        chunk.cases_before = cases_read_;
        try {
            do {
                has_ended_ = !reader_->next(input);
            } while (!has_ended_ && input.cases.size() < chunk_cases && input.free_cells.size() < chunk_words &&
                     reader_->ready());
        } catch (const InputError&) {
            chunk.fault = std::current_exception();
            has_ended_ = true;
        }
        cases_read_ += input.cases.size();
        return true;
    }

    std::optional<std::int64_t> fastest(Chunk& chunk, const JudgeCase& one) const {
        BoardSolver& solver = chunk.solver ? *chunk.solver : chunk.solver.emplace(robot_);
        solver.reset(one.width, one.height);
        const std::uint32_t* bits = &chunk.input.free_cells[one.first_word];
        for (int y = 0; y < one.height; ++y) {
            for (int word = 0; word < one.words_per_row(); ++word) solver.set_free(y, word, *bits++);
        }
        return solver.fastest(one.start, one.mode, one.goal, one.period);
    }

    void solve(Chunk& chunk) const {
        chunk.output.clear();
        std::size_t number = chunk.cases_before;
        try {
            for (const JudgeCase& one : chunk.input.cases) {
                ++number;
                const auto seconds = at_line(lines_.name(), one.line, [&] { return fastest(chunk, one); });
                seconds ? append_number(chunk.output, static_cast<double>(*seconds))
                        : void(chunk.output += judge_.no_route);
                chunk.output += '\n';
                if (arguments_.explain && (!arguments_.chosen_case || number == chosen_case_))
                    chunk.output += PlannedCase(judge_, chunk.input, one).explanation(number);
            }
        } catch (const InputError&) {
            chunk.fault = std::current_exception();
        }
    }

    void write(const Chunk& chunk) {
        print(chunk.output);
        const std::size_t pictured = chosen_case_ - 1 - chunk.cases_before;
        if (!arguments_.picture.empty() && pictured < chunk.input.cases.size()) {
            const PlannedCase shown(judge_, chunk.input, chunk.input.cases[pictured]);
            save(arguments_.picture, draw(shown.planner, shown.plan, picture_format(arguments_.picture)));
        }
        if (chunk.fault) std::rethrow_exception(chunk.fault);
        if (lines_.size() > 0) progress_.show(chunk.cases_before + chunk.input.cases.size(), 0);
    }

    const Arguments& arguments_;
    const Judge& judge_;
    std::size_t chosen_case_;
    Robot robot_;
    LineReader lines_;
    std::unique_ptr<JudgeReader> reader_;
    std::size_t cases_read_ = 0;
    bool has_ended_ = false;
    Progress progress_{arguments_, "cases"};
};

}  // namespace

int judge_command(const Arguments& arguments) {
    if (arguments.chosen_case && !arguments.explain && arguments.picture.empty())
        throw InputError("--case chooses the case for --explain or --picture; add one of them");
    Judging(arguments, find_judge(arguments.problem)).run();
    return exit_answered;
}

}  // namespace gridhelm::cli
