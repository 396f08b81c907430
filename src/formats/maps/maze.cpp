#include <fmt/format.h>

#include <vector>

#include "formats/maps/text_maps.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t pitch = 4;  // Characters from one post to the next.

bool is_post(char c) { return c == 'o' || c == 'O' || c == '+'; }

class MazeReader {
public:
    explicit MazeReader(LineReader& lines) : lines_(lines) {}

    Map read() {
        lines_.next_filled(row_);
        const std::size_t length = row_.size();
        if (length % pitch != 1) {
            lines_.fail(fmt::format("the line has {} characters, expected 4 for each cell and a last post", length));
        }
        int count = 0;
        do {
            if (row_.size() != length) {
                lines_.fail(
                    fmt::format("the line has {} characters, expected {} as on the first, with the maze's "
                                "border at both ends",
                                row_.size(), length));
            }
            count % 2 == 0 ? read_posts(count / 2) : read_cells(count / 2);
        } while (++count <= 2 * limits::map_side + 2 && lines_.next_filled(row_));
        if (count % 2 == 0 || count == 1) lines_.fail("the maze ends here, expected cells and a last line of posts");

        Map map = at_line(lines_.name(), lines_.line_number(),
                          [&] { return Map(static_cast<int>(length / pitch), count / 2); });
        for (const auto& [cell, side] : walls_) {
            if (map.contains(cell)) map.set_wall(cell, side);
        }
        map.start = start_.value_or(Pose{0, map.height() - 1});
        map.goals = std::move(goals_);
        return map;
    }

private:
    void require(bool is_right, std::size_t column, std::string_view expected) const {
        if (!is_right) fail_on_letter(lines_.name(), lines_.line_number(), row_, column, expected);
    }

    void read_posts(int y) {
        for (std::size_t i = 0; i < row_.size(); ++i) {
            if (i % pitch == 0) {
                require(is_post(row_[i]), i, "a post, o or +");
                continue;
            }
            require((row_[i] == '-' || row_[i] == ' ') && row_[i] == row_[i - i % pitch + 1], i,
                    "--- or three spaces between two posts");
            if (i % pitch == 1 && row_[i] == '-')
                walls_.push_back({{static_cast<int>(i / pitch), y}, Direction::north});
        }
    }

    void read_cells(int y) {
        for (std::size_t i = 0; i < row_.size(); ++i) {
            const char letter = row_[i];
            const int x = static_cast<int>(i / pitch);
            if (letter == ' ') continue;
            if (i % pitch == 0) {
                require(letter == '|', i, "| or a space between two cells");
                walls_.push_back({{x, y}, Direction::west});
            } else if (letter == 'G' || letter == 'g') {
                goals_.push_back({x, y});
            } else {
                require(letter == 'S' || letter == 's', i, "S, G or a space in a cell");
                require(!start_, i, "only one start");
                start_ = Pose{x, y};
            }
        }
    }

    LineReader& lines_;
    std::string_view row_;
    std::vector<Border> walls_;
    std::optional<Pose> start_;
    std::vector<Pose> goals_;
};

}  // namespace

bool is_maze(std::string_view head) {
    head = trimmed(head);
    return head.size() > 1 && is_post(head[0]) && (head[1] == '-' || head.substr(1).starts_with("   "));
}

Map read_maze(LineReader& lines) { return MazeReader(lines).read(); }

}  // namespace gridhelm
