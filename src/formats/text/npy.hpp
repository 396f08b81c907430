#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/text.hpp"

namespace gridhelm {

/// The double that is written like `value`: 100.3f gives 100.3, not 100.30000305.
double shortest_decimal(float value);

/// A view of a NumPy .npy file of numbers, of any ordinary dtype, byte order and layout.
class NpyArray {
public:
    static bool begins(std::string_view bytes) { return bytes.starts_with("\x93NUMPY"); }

    explicit NpyArray(Source source);

    const std::vector<std::size_t>& shape() const { return shape_; }
    /// As Python prints it.
    std::string shape_text() const;
    /// Of an array shaped [y, x], whose only plane is 0, or [plane, y, x].
    void read_row(std::size_t plane, std::size_t y, std::span<double> row) const;

private:
    double value_at(std::size_t index) const;

    std::vector<std::size_t> shape_;
    std::string_view data_;
    char kind_ = 'f';
    std::size_t bytes_each_ = 8;
    bool big_endian_ = false;
    bool fortran_order_ = false;
};

/// What precedes the values in a file of this machine's doubles.
std::string npy_header(int planes, int height, int width);

}  // namespace gridhelm
