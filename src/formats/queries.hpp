#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/line_reader.hpp"
#include "formats/pose_reader.hpp"

namespace gridhelm {

/// A stream of queries. It repeats each row as plain CSV, for answers to be added to.
class QueryReader {
public:
    QueryReader() = default;
    QueryReader(const QueryReader&) = delete;
    QueryReader& operator=(const QueryReader&) = delete;
    virtual ~QueryReader() = default;

    /// The columns' names, each followed by a comma.
    virtual std::string header() const = 0;
    /// False at the end. Adds the row's fields to `text`, each followed by a comma.
    virtual bool next(GivenPose& from, GivenPose& to, std::string& text) = 0;

    std::vector<std::string> notes;  ///< What the reader wants its user to know, one line each.
};

/// A MovingAI scenario if it looks like one, else CSV. `map_path` is compared with the map that a scenario names.
/// `lines` and `places` must outlive the reader.
std::unique_ptr<QueryReader> open_queries(LineReader& lines, const Places& places, std::string_view map_path);

bool is_scenario(LineReader& lines);
std::unique_ptr<QueryReader> open_scenario(LineReader& lines, const Map& map, std::string_view map_path);

}  // namespace gridhelm
