#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/text/document.hpp"

namespace gridhelm {

/// Assembles Nodes from a parser's events. Within a map, keys and values come in turn.
class DocumentBuilder {
public:
    explicit DocumentBuilder(std::string_view file) : root_{.line = 1, .file = file} {}

    /// Returns the node where it now lies, until the next call.
    const Node& add(Node node, int line);
    void open(Node::Kind kind, int line);
    /// The innermost open list or map, to be given to add().
    Node close();
    /// Fails if something this many levels deep would pass the limit here.
    void require_room(std::size_t depth, int line) const;

    Node take_root() { return std::move(root_); }

private:
    struct Open {
        Node node;
        std::optional<Node> pending_key{};
    };

    std::string next_key() const;

    Node root_;
    std::vector<Open> open_;
};

}  // namespace gridhelm
