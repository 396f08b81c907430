#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/text.hpp"

namespace gridhelm {

namespace limits {
inline constexpr std::size_t document_depth = 32;           ///< Nested lists and maps.
inline constexpr std::size_t yaml_bytes = 16 << 20;         ///< Per file.
inline constexpr std::size_t yaml_alias_bytes = 128 << 20;  ///< Memory for all that a file's aliases stand for.
}  // namespace limits

/// A value in a YAML or JSON file that knows its place. Each accessor throws InputError with that place, what it
/// found and what it expected.
struct Node {
    enum class Kind : std::uint8_t { null, scalar, list, map };

    Kind kind = Kind::null;
    int line = 0;
    std::string_view file{};  ///< The Source's name, which must outlive the node.
    std::string key{};        ///< In a map, this value's key; in a list, the list's.
    std::string scalar{};
    std::vector<Node> children{};

    [[noreturn]] void fail(std::string_view message) const;
    /// Fails with "KEY is FOUND, expected ...".
    [[noreturn]] void expected(std::string_view what) const;

    const std::string& text() const;
    double number() const;  ///< May be infinite or NaN.
    double finite() const;
    int integer() const;
    bool boolean() const;  ///< Also yes, no, on, off and whole numbers.
    std::span<const Node> list() const;
    /// A list of exactly `size` values, which `shape` describes: "[x, y]".
    std::span<const Node> list(std::size_t size, std::string_view shape) const;
    std::span<const Node> entries() const;

    /// Ignores letter case. Null if the key is missing or its value is empty.
    const Node* find(std::string_view name) const;
    const Node& at(std::string_view name) const;
    /// Fails on any other key, and names the nearest of these.
    void allow_keys(std::initializer_list<std::string_view> names) const;
    /// Fails on a key that this map has twice.
    void require_unique_keys() const;
};

/// Both refuse a key given twice, and input past the limits above.
Node parse_yaml(Source source);
Node parse_json(Source source);

/// `text` as a JSON string, which is a YAML string too.
std::string json_string(std::string_view text);

}  // namespace gridhelm
