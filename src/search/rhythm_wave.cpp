#include "search/rhythm_wave.hpp"

#include <stdexcept>

namespace gridhelm {
namespace {

constexpr std::size_t history_bytes = std::size_t{64} << 20;

class Walk {
public:
    Walk(const WaveProgram& program, const Terrain& terrain, const Robot& robot, Ticks every, const Request& request,
         const Buffer& history)
        : board_(program, 0), terrain_(terrain), robot_(robot), every_(every), request_(request), history_(history) {
        board_.reset(terrain.map().width(), terrain.map().height());
        board_.read_layers(terrain.map());
        frame_words_ = program.modes() * board_.grid().plane_stride();
    }

    std::optional<Result> run(Watch& watch) {
        const auto frames = static_cast<Ticks>(history_.bytes() / sizeof(std::uint32_t) / frame_words_);
        for (Ticks step = 0; step < frames; ++step) {
            std::fill_n(frame(step), frame_words_, 0);
            if (step == 0) {
                for (const Seed& start : request_.starts)
                    word_of(0, start.state) |= WaveBoard::bit_of(start.state.cell);
            } else if (!advance_to(step)) {
                return Result{};
            }
            if (const auto goal = goal_at(step)) return Result{Status::ok, step, trace(step, *goal)};
            if (step % 256 == 255) watch.poll();
        }
        return std::nullopt;
    }

private:
    std::uint32_t* frame(Ticks step) const { return history_.as<std::uint32_t>() + step * frame_words_; }
    std::uint32_t& word_of(Ticks step, State state) const {
        return frame(step)[state.mode * board_.grid().plane_stride() + board_.word_of(state.cell)];
    }
    bool holds(Ticks step, State state) const {
        return terrain_.map().contains(state.cell) && (word_of(step, state) & WaveBoard::bit_of(state.cell)) != 0;
    }
    bool strikes_at(Ticks step) const { return every_ > 0 && (request_.depart + step) % every_ == 0; }

    /// [x / 32][y].
    const std::uint32_t* closed_cells(const Rhythm& rhythm, HalfTicks moment) const {
        return &rhythm.closed[moment % rhythm.period * board_.strips() * terrain_.map().height()];
    }

    void fill_open(std::uint32_t* plane, HalfTicks moment) const {
        const std::ptrdiff_t height = terrain_.map().height();
        for (int strip = 0; strip < board_.strips(); ++strip)
            std::fill_n(plane + board_.word_of({strip * block_width, 0}), height, ~0U);
        for (const Rhythm& rhythm : request_.timetable->rhythms()) {
            const std::uint32_t* closed = closed_cells(rhythm, moment);
            for (int strip = 0; strip < board_.strips(); ++strip, closed += height) {
                std::uint32_t* open = plane + board_.word_of({strip * block_width, 0});
                for (std::ptrdiff_t y = 0; y < height; ++y) open[y] &= ~closed[y];
            }
        }
    }

    bool advance_to(Ticks step) {
        const HalfTicks end = 2 * (request_.depart + step);
        fill_open(board_.layer(open_between_layer), end - 1);
        fill_open(board_.layer(open_at_end_layer), end);
        board_.build_masks();
        return step_whole_board(board_, strikes_at(step), frame(step - 1), frame(step));
    }

    /// All closures recur, so a goal where the robot can stay at all is one where it can stay at any time.
    std::optional<State> goal_at(Ticks step) const {
        for (const State& goal : request_.goals) {
            for (int mode = 0; mode < robot_.mode_count(); ++mode) {
                if (goal.covers({goal.cell, mode}) && holds(step, {goal.cell, mode})) return State{goal.cell, mode};
            }
        }
        return std::nullopt;
    }

    bool is_open(Cell at, std::span<const Cell> offsets, HalfTicks moment) const {
        return std::ranges::none_of(request_.timetable->rhythms(), [&](const Rhythm& rhythm) {
            const std::uint32_t* closed = closed_cells(rhythm, moment);
            return std::ranges::any_of(offsets, [&](Cell offset) {
                const Cell cell = at + offset;
                return (closed[cell.x / block_width * terrain_.map().height() + cell.y] & WaveBoard::bit_of(cell)) != 0;
            });
        });
    }

    /// The hop that ends in `end` at `step`, and the state before it.
    std::pair<Hop, State> hop_into(Ticks step, State end) const {
        const HalfTicks between = 2 * (request_.depart + step) - 1;
        for (int mode = 0; mode < robot_.mode_count(); ++mode) {
            if ((strikes_at(step) ? robot_.shifted(mode) : mode) != end.mode) continue;
            if (robot_.can_wait(mode) && holds(step - 1, {end.cell, mode}) &&
                is_open(end.cell, robot_.body(mode), between)) {
                return {{Hop::wait, end, 1}, {end.cell, mode}};
            }
            for (const Edge* edge : terrain_.graph().edges_into(mode)) {
                const State before{end.cell - edge->move, edge->from};
                if (holds(step - 1, before) && terrain_.allows(*edge, before.cell) &&
                    is_open(before.cell, robot_.motions()[edge->command].swept, between)) {
                    return {{edge->command, end, 1}, before};
                }
            }
        }
        throw std::logic_error("the wave reached a state that no command explains");
    }

    Route trace(Ticks steps, State goal) const {
        Route route{goal, std::vector<Hop>(steps)};
        for (Ticks step = steps; step > 0; --step)
            std::tie(route.hops[step - 1], route.start) = hop_into(step, route.start);
        return route;
    }

    WaveBoard board_;
    const Terrain& terrain_;
    const Robot& robot_;
    Ticks every_;
    const Request& request_;
    const Buffer& history_;
    std::ptrdiff_t frame_words_ = 0;
};

}  // namespace

std::optional<Result> RhythmWave::run(const WaveProgram& program, const Terrain& terrain, const Robot& robot,
                                      Ticks every, const Request& request, Watch& watch) {
    if (history_.bytes() == 0) history_ = Buffer(history_bytes, "the search through time");
    return Walk(program, terrain, robot, every, request, history_).run(watch);
}

}  // namespace gridhelm
