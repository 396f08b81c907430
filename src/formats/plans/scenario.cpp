#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "formats/plans/queries.hpp"
#include "formats/text/decimal_marks.hpp"
#include "formats/text/number_text.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

/// Without its folders and extensions.
std::string_view stem_of(std::string_view path) {
    path.remove_prefix(path.find_last_of("/\\") + 1);
    return path.substr(0, path.find('.'));
}

bool is_version_line(std::string_view line) { return same_name(take_word(line), "version"); }

class Scenario final : public QueryReader {
public:
    Scenario(LineReader& lines, const Map& map, std::string_view map_path)
        : lines_(lines), map_(map), map_path_(map_path) {
        if (trimmed(lines.peek(1)).empty() && trimmed(lines.peek(limits::line_bytes)).empty()) {
            fail_at(lines.name(), 1, "the file is empty, expected a scenario");
        }
    }

    std::string header() const override { return "from_x,from_y,from_mode,to_x,to_y,to_mode,published,"; }

    bool next(GivenQuery& query, std::string& text) override {
        if (!read_row()) return false;
        auto& [from, to, depart] = query;
        depart.reset();
        const std::size_t last = words_.size() - 1;
        from = {{whole(last - 4, "start_x"), whole(last - 3, "start_y")}};
        to = {{whole(last - 2, "goal_x"), whole(last - 1, "goal_y")}};
        const std::string length = with_decimal_point(words_[last]);
        if (!std::isfinite(parse_number(length).value_or(never))) {
            lines_.fail(fmt::format("the length is {}, expected a number", in_quotes(words_[last])));
        }
        require_same_map(from.pose.cell(), to.pose.cell());
        for (const Pose& pose : {from.pose, to.pose}) {
            append_number(text, pose.x);
            append_number(text += ',', pose.y);
            text += ",,";
        }
        text.append(length).append(",");
        return true;
    }

private:
    bool read_row() {
        std::string_view line;
        for (;; is_first_line_ = false) {
            if (!lines_.next_filled(line)) return false;
            if (!is_version_line(line)) break;
            take_word(line);
            const std::optional<int> version = parse_int(trimmed(line));
            if (version != 0 && version != 1) {
                lines_.fail(fmt::format("the scenario's version is {}, expected 1", in_quotes(trimmed(line))));
            }
            has_size_ = version == 1;
        }
        words_.clear();
        while (!line.empty()) words_.push_back(take_word(line));
        // Rows cut from a version 1 file, without its first line, are version 1 still.
        if (std::exchange(is_first_line_, false))
            has_size_ = words_.size() >= 9 && parse_int(words_[words_.size() - 7]);

        const std::size_t numbers = has_size_ ? 7 : 5;
        const bool name_has_spaces = words_.size() > numbers + 2 && !parse_number(words_[words_.size() - numbers - 1]);
        if (words_.size() != numbers + 2 && !name_has_spaces) {
            lines_.fail(
                fmt::format("the row has {} fields, expected {}: bucket map {}start_x start_y goal_x goal_y length",
                            words_.size(), numbers + 2, has_size_ ? "width height " : ""));
        }
        named_map_ = {words_[1].begin(), words_[words_.size() - numbers - 1].end()};
        return true;
    }

    int whole(std::size_t word, std::string_view what) const {
        const std::optional<int> value = parse_int(words_[word]);
        if (!value) lines_.fail(fmt::format("{} is {}, expected a whole number", what, in_quotes(words_[word])));
        return *value;
    }

    /// Another name alone proves nothing, since files get renamed; with a start or goal in a wall, it does.
    void require_same_map(Cell start, Cell goal) {
        const auto refuse = [&](const std::string& evidence) {
            lines_.fail(fmt::format("the scenario was made for another map, {}: {}", in_quotes(named_map_), evidence));
        };
        if (has_size_) {
            const int width = whole(words_.size() - 7, "the width");
            const int height = whole(words_.size() - 6, "the height");
            if (width != map_.width() || height != map_.height()) {
                refuse(fmt::format("it is {} x {}, and {} is {} x {}", width, height, map_path_, map_.width(),
                                   map_.height()));
            }
        }
        if (same_name(stem_of(named_map_), stem_of(map_path_))) return;
        for (const Cell cell : {start, goal}) {
            if (map_.blocked(cell)) refuse(fmt::format("{},{} is not free on {}", cell.x, cell.y, map_path_));
        }
        if (!notes.empty()) return;
        notes.push_back(
            located(lines_.name(), lines_.line_number(),
                    fmt::format("the scenario names the map {}, not {}", in_quotes(named_map_), map_path_)));
    }

    LineReader& lines_;
    const Map& map_;
    std::string map_path_;
    std::vector<std::string_view> words_;
    std::string_view named_map_;
    bool has_size_ = false;
    bool is_first_line_ = true;
};

}  // namespace

bool is_scenario(LineReader& lines) {
    std::string_view head = lines.peek(1);
    return extension_of(lines.name()) == ".scen" ||
           (same_name(take_word(head), "version") && parse_number(take_word(head)).has_value());
}

std::unique_ptr<QueryReader> open_scenario(LineReader& lines, const Map& map, std::string_view map_path) {
    return std::make_unique<Scenario>(lines, map, map_path);
}

}  // namespace gridhelm
