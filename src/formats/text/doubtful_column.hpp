#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/text/csv_header.hpp"

namespace gridhelm {

/// What a reader knows of an optional column that changes the answer.
struct Likeness {
    std::string hints;  ///< Words, separated by spaces. Under a name that has one, any number fits.
    std::function<bool(std::string_view value)> fits;
};

/// A column of a file that no reader takes, and that may be an optional one under a name of the user's own.
class DoubtfulColumn {
public:
    /// Unset if the name says that it is something else: "notes", "door_id", or for a time "width (m)".
    static std::optional<DoubtfulColumn> unless_plain(std::string_view name, const Column& column, Likeness likeness);

    void add(std::string_view value);
    /// Most of its values fit. One typo does not clear it, and one aisle called "E" does not condemn it.
    bool is_alike() const { return 2 * fitting_ > filled_; }

private:
    DoubtfulColumn(Likeness likeness, bool is_hinted) : likeness_(std::move(likeness)), is_hinted_(is_hinted) {}

    Likeness likeness_;
    bool is_hinted_;
    int filled_ = 0;
    int fitting_ = 0;
};

}  // namespace gridhelm
