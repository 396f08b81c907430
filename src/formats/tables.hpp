#pragma once

#include <string>
#include <vector>

#include "formats/text/line_reader.hpp"
#include "formats/text/pose_reader.hpp"
#include "gridhelm/schedule.hpp"

// The CSV files that are read whole.
namespace gridhelm {

struct NamedPoint : GivenPose {
    std::string name;
    std::int64_t line = 0;
};

/// Rows of x,y[,mode][,name]. A point without a name is called by its row, from 0.
std::vector<NamedPoint> read_points(LineReader& lines, const Places& places);

/// Rows of x,y,from,to[,every].
std::vector<Closure> read_closures(LineReader& lines, const Places& places);

/// places.map() with the weights of a matrix, of rows of x,y,weight[,direction], or of a .npy file.
Map read_weights(Source source, const Places& places);

}  // namespace gridhelm
