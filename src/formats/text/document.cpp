#include "formats/text/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/names.hpp"

namespace gridhelm {

void Node::fail(std::string_view message) const { fail_at(file, line, message); }

void Node::expected(std::string_view what) const {
    std::string found = "empty";
    if (kind == Kind::scalar) found = in_quotes(scalar);
    if (kind == Kind::list) found = fmt::format("a list of {}", children.size());
    if (kind == Kind::map) found = "a set of keys";
    fail(fmt::format("{} is {}, expected {}", key.empty() ? "the file" : in_quotes(key), found, what));
}

const std::string& Node::text() const {
    if (kind != Kind::scalar) expected("a name");
    return scalar;
}

double Node::number() const {
    const std::optional<double> value = parse_number(scalar);
    if (!value) expected("a number");
    return *value;
}

double Node::finite() const {
    const double value = number();
    if (!std::isfinite(value)) expected("a finite number");
    return value;
}

int Node::integer() const {
    const std::optional<int> value = parse_int(scalar);
    if (!value) expected("a whole number");
    return *value;
}

bool Node::boolean() const {
    const std::string word = lower_case(scalar);
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    const std::optional<int> value = parse_int(word);
    if (!value) expected("true or false");
    return *value != 0;
}

std::span<const Node> Node::list() const {
    if (kind != Kind::list) expected("a list");
    return children;
}

std::span<const Node> Node::list(std::size_t size, std::string_view shape) const {
    if (kind != Kind::list || children.size() != size) expected(shape);
    return children;
}

std::span<const Node> Node::entries() const {
    if (kind != Kind::map) expected("keys with values");
    return children;
}

const Node* Node::find(std::string_view name) const {
    const Node* found = nullptr;
    for (const Node& entry : entries()) {
        if (!same_name(entry.key, name)) continue;
        if (found != nullptr) entry.fail(fmt::format("the key {} is given twice", in_quotes(name)));
        found = &entry;
    }
    return found != nullptr && found->kind != Kind::null ? found : nullptr;
}

const Node& Node::at(std::string_view name) const {
    const Node* found = find(name);
    if (found == nullptr) fail(fmt::format("the key {} is missing or has no value", in_quotes(name)));
    return *found;
}

void Node::allow_keys(std::initializer_list<std::string_view> names) const {
    for (const Node& entry : entries()) {
        if (std::ranges::any_of(names, [&](std::string_view name) { return same_name(entry.key, name); })) continue;
        entry.fail(unknown_name("key", entry.key, std::vector<std::string>(names.begin(), names.end())));
    }
}

void Node::require_unique_keys() const {
    std::vector<std::pair<std::string_view, const Node*>> keys;
    keys.reserve(children.size());
    for (const Node& entry : children) keys.emplace_back(entry.key, &entry);
    std::ranges::sort(keys);
    for (std::size_t i = 1; i < keys.size(); ++i) {
        if (keys[i].first != keys[i - 1].first) continue;
        keys[i].second->fail(fmt::format("the key {} is given twice", in_quotes(keys[i].first)));
    }
}

}  // namespace gridhelm
