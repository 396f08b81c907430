#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gridhelm/map.hpp"

namespace gridhelm {

/// Gives the bytes of the file at a path, or throws InputError.
using ImageSource = std::function<std::string(const std::string& path)>;

/// A map_server YAML file. Its image is looked for beside `path`, which also names the file in messages.
Map parse_ros_map(std::string_view yaml, const std::string& path, bool unknown_is_free, const ImageSource& read_image);

}  // namespace gridhelm
