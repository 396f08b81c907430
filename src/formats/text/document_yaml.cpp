#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "formats/text/document_builder.hpp"
#include "model/fork_safe_mutex.hpp"
#include "model/memory.hpp"

namespace gridhelm {
namespace {

std::size_t bytes_in(const Node& node) {
    std::size_t bytes = sizeof node + node.key.size() + node.scalar.size();
    for (const Node& child : node.children) bytes += bytes_in(child);
    return bytes;
}

std::size_t depth_of(const Node& node) {
    std::size_t depth = 0;
    for (const Node& child : node.children) depth = std::max(depth, 1 + depth_of(child));
    return depth;
}

/// Replaces the key `<<` by those keys of its maps that `map` lacks.
void merge_keys(Node& map) {
    const auto merge = std::ranges::find(map.children, "<<", &Node::key);
    if (merge == map.children.end()) return;
    const Node bases = std::move(*merge);
    map.children.erase(merge);
    std::set<std::string> keys;
    for (const Node& entry : map.children) keys.insert(entry.key);
    for (const Node& base : bases.kind == Node::Kind::list ? bases.list() : std::span(&bases, 1)) {
        for (const Node& entry : base.entries()) {
            if (keys.insert(entry.key).second) map.children.push_back(entry);
        }
    }
}

class YamlEvents final : public YAML::EventHandler {
public:
    explicit YamlEvents(std::string_view file) : file_(file), builder_(file) {}

    Node take_root() { return builder_.take_root(); }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({}, mark.line + 1, anchor); }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        require_utf8({file_, value}, mark.line + 1);  // yaml-cpp turns the escapes \N and \_ into lone bytes.
        add({.kind = Node::Kind::scalar, .scalar = value}, mark.line + 1, anchor);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchored_.find(anchor);
        if (found == anchored_.end()) fail_at(file_, mark.line + 1, "an alias refers to the value that holds it");
        builder_.require_room(depth_of(found->second), mark.line + 1);
        builder_.add(counted_copy(found->second, mark.line + 1), mark.line + 1);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::list, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::map, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    Node counted_copy(const Node& node, int line) {
        copied_bytes_ += bytes_in(node);
        if (copied_bytes_ <= limits::yaml_alias_bytes) return node;
        throw LimitError(located(
            file_, line, fmt::format("aliases expand past the limit of {} MB", limits::yaml_alias_bytes >> 20)));
    }

    void add(Node node, int line, YAML::anchor_t anchor) {
        const Node& added = builder_.add(std::move(node), line);
        if (anchor != YAML::NullAnchor) anchored_[anchor] = counted_copy(added, line);
    }

    void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        builder_.open(kind, mark.line + 1);
        open_anchors_.push_back(anchor);
    }

    void close() {
        Node node = builder_.close();
        if (node.kind == Node::Kind::map) merge_keys(node);
        const int line = node.line;
        add(std::move(node), line, open_anchors_.back());
        open_anchors_.pop_back();
    }

    std::string_view file_;
    DocumentBuilder builder_;
    std::vector<YAML::anchor_t> open_anchors_;
    std::map<YAML::anchor_t, Node> anchored_;
    std::size_t copied_bytes_ = 0;
};

std::string with_plain_spaces(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; (at = text.find(no_break_space)) != std::string_view::npos;) {
        plain.append(text.substr(0, at)) += ' ';
        text.remove_prefix(at + no_break_space.size());
    }
    return plain.append(text);
}

/// yaml-cpp holds every token of a bracketed value before it reports the first, so its size is checked beforehand.
void require_modest_size(std::string_view name, std::string_view text) {
    constexpr double scanner_bytes_per_byte = 256;
    constexpr std::size_t stray_brackets = 1000;  // Room for those in comments and names.
    if (text.size() > limits::yaml_bytes) {
        throw LimitError(located(name, 0, fmt::format("past the limit of {} MB of YAML", limits::yaml_bytes >> 20)));
    }
    for (std::size_t i = 0, depth = 0; i < text.size(); ++i) {
        if ((text[i] == ']' || text[i] == '}') && depth > 0) --depth;
        if ((text[i] == '[' || text[i] == '{') && ++depth > stray_brackets) {
            DocumentBuilder(name).require_room(depth, static_cast<int>(line_at(text, i)));
        }
    }
    require_memory(static_cast<double>(text.size()) * scanner_bytes_per_byte, located(name, 0, "reading it"));
}

}  // namespace

Node parse_yaml(Source source) {
    require_modest_size(source.name, source.bytes);
    std::string text = with_plain_spaces(text_of(source));
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    std::istringstream stream(std::move(text));
    try {
        const std::scoped_lock lock(no_fork);  // yaml-cpp keeps its patterns in local statics.
        YAML::Parser parser(stream);
        YamlEvents first(source.name);
        YamlEvents second(source.name);
        parser.HandleNextDocument(first);
        parser.HandleNextDocument(second);
        if (const Node extra = second.take_root(); extra.kind != Node::Kind::null) {
            extra.fail("found a second YAML document, expected one");
        }
        return first.take_root();
    } catch (const YAML::Exception& error) {
        fail_at(source.name, error.mark.line + 1, "not valid YAML: " + error.msg);
    }
}

}  // namespace gridhelm
