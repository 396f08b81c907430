#include "formats/text/document_builder.hpp"

#include <fmt/format.h>

#include "model/utf8_text.hpp"

namespace gridhelm {

std::string DocumentBuilder::next_key() const {
    constexpr std::size_t longest_inherited = 15;  // Only for messages, and copied to each of a list's values.
    if (open_.empty()) return "";
    const Open& parent = open_.back();
    return parent.pending_key ? parent.pending_key->scalar : std::string(shortened(parent.node.key, longest_inherited));
}

const Node& DocumentBuilder::add(Node node, int line) {
    node.file = root_.file;
    node.line = line;
    node.key = next_key();
    if (open_.empty()) return root_ = std::move(node);

    Open& parent = open_.back();
    if (parent.node.kind == Node::Kind::map && !parent.pending_key) {
        if (node.kind != Node::Kind::scalar) node.fail("found a key that is empty or a list, expected a name");
        return parent.pending_key.emplace(std::move(node));
    }
    if (parent.pending_key) node.line = parent.pending_key->line;
    parent.pending_key.reset();
    return parent.node.children.emplace_back(std::move(node));
}

void DocumentBuilder::open(Node::Kind kind, int line) {
    require_room(1, line);
    open_.push_back({{.kind = kind, .line = line, .key = next_key()}});
}

Node DocumentBuilder::close() {
    Node node = std::move(open_.back().node);
    open_.pop_back();
    if (node.kind == Node::Kind::map) node.require_unique_keys();
    return node;
}

void DocumentBuilder::require_room(std::size_t depth, int line) const {
    if (open_.size() + depth <= limits::document_depth) return;
    throw LimitError(located(root_.file, line,
                             fmt::format("lists and keys nest past the limit of {} levels", limits::document_depth)));
}

}  // namespace gridhelm
