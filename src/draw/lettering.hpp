#pragma once

#include <string_view>

#include "draw/scene.hpp"

/// A single-stroke alphabet of about Helvetica's widths, so that a PNG needs no font and looks the same everywhere.
namespace gridhelm::drawing {

double text_width(std::string_view text, double size);
/// Each letter outside ASCII is drawn as a box.
Shape lettering(const Label& label);

}  // namespace gridhelm::drawing
