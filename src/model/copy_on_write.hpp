#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace gridhelm {

/// The `T` behind `pointer`, ready to be changed: made if there is none, and copied if others share it.
template <class T, class Pointee>
T& unshared(std::shared_ptr<Pointee>& pointer) {
    if (!pointer) pointer = std::make_shared<T>();
    if (pointer.use_count() > 1) pointer = std::make_shared<T>(*static_cast<const T*>(pointer.get()));
    return *static_cast<T*>(pointer.get());
}

template <class T>
T& unshared(std::shared_ptr<T>& pointer) {
    return unshared<T, T>(pointer);
}

/// A map from keys below 2^60 to values, as a radix tree whose copies share all that neither has changed. A copy is
/// one pointer, and a change copies at most the nodes on the way to its key.
template <class T>
class SharedTrie {
public:
    static constexpr int bits_per_level = 6;

    const T* find(std::uint64_t key) const { return static_cast<const T*>(descend(key, 0)); }
    /// Whether there may be a key that differs from this one only in the bits of the lowest `levels`.
    bool holds_any_near(std::uint64_t key, int levels) const {
        return descend(key, levels * bits_per_level) != nullptr;
    }

    /// A new value is default-constructed.
    T& edit(std::uint64_t key) {
        for (; key >> bits_ != 0; bits_ += bits_per_level) {
            if (root_) root_ = std::make_shared<Node>(Node{std::move(root_)});
        }
        Link* link = &root_;
        for (int shift = bits_ - bits_per_level; shift >= 0; shift -= bits_per_level)
            link = &unshared<Node, void>(*link)[key >> shift & mask];
        return unshared<T, void>(*link);
    }

    /// The key is in the tree.
    void erase(std::uint64_t key) { erase_below(root_, key, bits_); }

    /// Calls `each(value)` in the order of the keys.
    template <class Each>
    void for_each(const Each& each) const {
        visit(root_.get(), bits_, each);
    }

private:
    static constexpr std::uint64_t mask = (1U << bits_per_level) - 1;
    using Link = std::shared_ptr<void>;  // To a Node, or from the lowest level to a T.
    using Node = std::array<Link, mask + 1>;

    const void* descend(std::uint64_t key, int last_shift) const {
        if (key >> last_shift >> (bits_ > last_shift ? bits_ - last_shift : 0) != 0) return nullptr;
        const void* node = root_.get();
        for (int shift = bits_ - bits_per_level; shift >= last_shift && node != nullptr; shift -= bits_per_level)
            node = (*static_cast<const Node*>(node))[key >> shift & mask].get();
        return node;
    }

    static void erase_below(Link& link, std::uint64_t key, int bits) {
        if (bits > 0) {
            Node& node = unshared<Node, void>(link);
            erase_below(node[key >> (bits - bits_per_level) & mask], key, bits - bits_per_level);
            if (node != Node{}) return;
        }
        link.reset();
    }

    template <class Each>
    static void visit(const void* node, int bits, const Each& each) {
        if (node == nullptr) return;
        if (bits == 0) return each(*static_cast<const T*>(node));
        for (const Link& child : *static_cast<const Node*>(node)) visit(child.get(), bits - bits_per_level, each);
    }

    Link root_;
    int bits_ = bits_per_level;  // How many of a key's bits the tree tells apart.
};

}  // namespace gridhelm
