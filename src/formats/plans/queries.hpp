#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/text/line_reader.hpp"
#include "formats/text/pose_reader.hpp"

namespace gridhelm {

struct GivenQuery {
    GivenPose from;
    GivenPose to;
    std::optional<double> depart;  ///< Seconds. Unset where the row gives none.
};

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
    virtual bool next(GivenQuery& query, std::string& text) = 0;
    /// Throws InputError if the rows so far show that a column which matters is not read. Call it before answering
    /// them.
    virtual void refuse_stand_ins() const {}

    std::vector<std::string> notes;  ///< What the reader wants its user to know, one line each.
};

/// A MovingAI scenario if it looks like one, else CSV. `map_path` is compared with the map that a scenario names.
/// `lines` and `places` must outlive the reader. With `needs_departures`, any unknown column of times is refused.
std::unique_ptr<QueryReader> open_queries(LineReader& lines, const Places& places, std::string_view map_path,
                                          bool needs_departures = false);

bool is_scenario(LineReader& lines);
std::unique_ptr<QueryReader> open_scenario(LineReader& lines, const Map& map, std::string_view map_path);

}  // namespace gridhelm
