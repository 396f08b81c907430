#pragma once

#include <span>
#include <vector>

#include "planner/engine.hpp"

namespace gridhelm {

/// A table in the making. Searches run from each source to all targets; backward, the sources are its columns.
struct TableJob {
    /// Rows or columns, without those where the robot does not fit: a target that can never be met would keep each
    /// search from stopping early.
    struct Side {
        std::vector<State> states;
        std::vector<std::size_t> numbers;
    };

    const Engine& engine;
    JobControl& control;
    Way way;
    Side sources;
    Side targets;
    Table& table;

    void write(std::size_t source_number, std::size_t target_number, Ticks cost) const {
        if (way == Way::backward) std::swap(source_number, target_number);
        table.costs[source_number * table.columns + target_number] = engine.timing().costs().seconds(cost);
    }
};

/// A vector of sources at a time. False if it gave up, for lack of memory or of lanes wide enough.
bool fill_by_overlay(const TableJob& job);

/// One search for each source, by a sweep, a BFS or SIPP.
void fill_by_rows(TableJob& job, Method method);

}  // namespace gridhelm
