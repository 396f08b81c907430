#pragma once

#include <vector>

#include "formats/text/csv_reader.hpp"
#include "formats/text/places.hpp"

namespace gridhelm {

/// A pose from a file or a flag.
struct GivenPose {
    Pose pose;
    std::optional<MetricPose> asked{};  ///< Before snapping, if it was given in metres.
};

/// From the columns x, y and mode, which are numbered in that order from `x_column`.
GivenPose read_pose(CsvReader& csv, int x_column, const Places& places);

/// Has `csv` refuse a file whose modes or yaws are in a column that it does not know. `places` must outlive it.
void look_for_stand_in_mode(CsvReader& csv, int mode_column, const Places& places);

/// From "X,Y[,MODE]", perhaps in brackets. Throws InputError without a place.
GivenPose parse_pose(std::string_view text, const Places& places);

}  // namespace gridhelm
