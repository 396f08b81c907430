#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "formats/text/document_builder.hpp"
#include "model/memory.hpp"
#include "model/utf8_text.hpp"

namespace gridhelm {
namespace {

/// Counts the lines that the parser has read, since it tells its handler no position.
struct LineCountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    int* line;

    const char& operator*() const { return *at; }
    LineCountingIterator& operator++() {
        if (*at++ == '\n') ++*line;
        return *this;
    }
    bool operator==(const LineCountingIterator& other) const { return at == other.at; }
};

struct JsonEvents {
    Source source;
    DocumentBuilder builder{source.name};
    int line = 1;

    bool null() { return add({}); }
    bool string(std::string& text) { return scalar(text); }
    bool key(std::string& text) { return scalar(text); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return scalar(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return scalar(std::to_string(value)); }
    bool number_float(double /*value*/, std::string text) {
        std::ranges::replace(text, ',', '.');  // The parser writes the C locale's decimal mark.
        return scalar(std::move(text));
    }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Node::Kind::map); }
    bool start_array(std::size_t /*size*/) { return open(Node::Kind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) const {
        constexpr std::size_t longest_cause = 160;
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
        fail_at(source.name, line_at(source.bytes, std::max<std::size_t>(position, 1) - 1),
                "not valid JSON: " + std::string(shortened(cause, longest_cause)));
    }

    bool add(Node node) {
        builder.add(std::move(node), line);
        return true;
    }
    bool scalar(std::string text) { return add({.kind = Node::Kind::scalar, .scalar = std::move(text)}); }
    bool open(Node::Kind kind) {
        builder.open(kind, line);
        return true;
    }
    bool close() {
        Node node = builder.close();
        const int first_line = node.line;
        builder.add(std::move(node), first_line);
        return true;
    }
};

}  // namespace

Node parse_json(Source source) {
    const std::string_view text = text_of(source);
    const auto values = std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; });
    require_memory(2.0 * sizeof(Node) * static_cast<double>(values), located(source.name, 0, "reading it"));

    JsonEvents events{{source.name, text}};
    nlohmann::json::sax_parse(LineCountingIterator{text.data(), &events.line},
                              LineCountingIterator{text.data() + text.size(), &events.line}, &events,
                              nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return events.builder.take_root();
}

std::string json_string(std::string_view text) {
    std::string quoted = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    for (std::size_t at = 0; (at = quoted.find(no_break_space, at)) != std::string::npos;) {
        quoted.replace(at, no_break_space.size(), "\\u00a0");  // parse_yaml() would take it for a plain space.
    }
    return quoted;
}

}  // namespace gridhelm
