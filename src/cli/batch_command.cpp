#include <exception>
#include <limits>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scene.hpp"
#include "formats/plans/commands_column.hpp"
#include "formats/plans/queries.hpp"
#include "formats/text/number_text.hpp"

namespace gridhelm::cli {
namespace {

// Enough to keep threads busy between two pauses for reading, and little enough to stay in a core's cache.
constexpr std::size_t chunk_queries = 4096;
constexpr std::size_t chunk_plans = 1024;  // With --commands, since each may be long.
constexpr std::size_t chunk_goals = 16 * chunk_queries;
constexpr std::size_t chunk_bytes = 4 << 20;
/// Stands for the goal of a row where no pose keeps --tolerance, since a query must have one. No file can name it.
constexpr Cell nowhere{std::numeric_limits<int>::min(), 0};

/// Reads, answers and prints a few thousand rows at a time, in the same memory.
class Batch {
public:
    Batch(const Arguments& arguments, const Scene& scene)
        : scene_(scene),
          depart_(arguments.depart.value_or(0)),
          lines_(arguments.input),
          reader_(open_queries(lines_, scene.places(), arguments.map, !arguments.depart && scene.changes_with_time())),
          progress_(arguments, "queries") {
        if (arguments.commands) commands_.emplace(scene.robot());
    }

    void run() {
        // The header waits for the first rows, so that a job that is refused outright prints nothing.
        std::string output = reader_->header() + (commands_ ? "time,cost,status,commands\n" : "time,cost,status\n");
        for (bool more = true; more;) {
            std::exception_ptr bad_row;
            try {
                more = read_chunk();
            } catch (const InputError&) {
                bad_row = std::current_exception();
            }
            reader_->refuse_stand_ins();
            if (!row_ends_.empty() || !bad_row) answer_chunk(output);
            if (bad_row) std::rethrow_exception(bad_row);
        }
        for (const std::string& line : reader_->notes) note(line);
        snapping_.report();
    }

private:
    /// Returns whether there may be more.
    bool read_chunk() {
        rows_.clear();
        row_ends_.clear();
        GivenQuery given;
        for (std::size_t goals = 0; row_ends_.size() < (commands_ ? chunk_plans : chunk_queries) &&
                                    goals < chunk_goals && rows_.size() < chunk_bytes;) {
            if (!row_ends_.empty() && !lines_.ready()) break;  // Whoever feeds the pipe may be waiting for answers.
            if (!reader_->next(given, rows_)) return false;
            if (queries_.size() == row_ends_.size()) queries_.push_back(scene_.blank_query());
            Query& query = queries_[row_ends_.size()];
            query.from = given.from.pose;
            query.depart = given.depart.value_or(depart_);
            query.to.clear();
            at_line(lines_.name(), lines_.line_number(), [&] { scene_.add_goal(given.to, query.to); });
            if (query.to.empty()) query.to.push_back({nowhere.x, nowhere.y});
            snapping_.add(scene_, given.from);
            snapping_.add(scene_, given.to);
            goals += query.to.size();
            row_ends_.push_back(rows_.size());
        }
        return true;
    }

    void answer_chunk(std::string& output) {
        const std::size_t count = row_ends_.size();
        const std::size_t likely_total =
            (answered_ + count) * lines_.size() / std::max<std::size_t>(lines_.bytes_read(), 1);
        Run run = progress_.run();
        if (progress_.is_visible()) {
            run.progress = [&](std::size_t done, std::size_t /*total*/) {
                progress_.show(answered_ + done, likely_total);
                return true;
            };
        }
        const std::span<const Query> queries = std::span(queries_).first(count);
        if (commands_) {
            const std::vector<FoldedPlan> plans = folded_plans(scene_.planner(), queries, run);
            for (std::size_t row = 0; row < count; ++row) {
                append_answer(output, row, plans[row]);
                commands_->append(output += ',', plans[row].repeats);
                print_if_long(output += '\n');
            }
        } else {
            const std::vector<Answer> answers = scene_.planner().batch(queries, run);
            for (std::size_t row = 0; row < count; ++row) append_answer(output, row, answers[row]) += '\n';
        }
        print(output);
        output.clear();
        answered_ += count;
        progress_.show(answered_, likely_total);
    }

    std::string& append_answer(std::string& output, std::size_t row, const Answer& answer) const {
        const std::size_t begin = row == 0 ? 0 : row_ends_[row - 1];
        output.append(rows_, begin, row_ends_[row] - begin);
        for (const double seconds : {answer.time, answer.cost}) {
            if (answer) append_number(output, seconds);
            output += ',';
        }
        const bool has_no_goal = answer.status == Status::goal_outside && queries_[row].to[0].cell() == nowhere;
        return output.append(to_string(has_no_goal ? Status::no_route : answer.status));
    }

    const Scene& scene_;
    double depart_;  // Of a row that gives none.
    LineReader lines_;
    std::unique_ptr<QueryReader> reader_;
    std::vector<Query> queries_;
    std::string rows_;  // The chunk's rows as they will be printed, end to end.
    std::vector<std::size_t> row_ends_;
    std::size_t answered_ = 0;
    SnapSummary snapping_;
    std::optional<CommandsColumn> commands_;
    Progress progress_;
};

}  // namespace

int batch_command(const Arguments& arguments) {
    const Scene scene(arguments);
    Batch(arguments, scene).run();
    return exit_answered;
}

}  // namespace gridhelm::cli
