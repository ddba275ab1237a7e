#include <uikit/red_dot/dot_group.hpp>

#include <uikit/core/message.hpp>

#include <utility>

namespace uikit {

DotGroup::DotGroup(RedDots& dots, std::string_view prefix)
    : dots_(&dots), lifetime_(dots.graph_.watch_lifetime()), prefix_(prefix) {}

DotGroup& DotGroup::operator=(DotGroup&& other) noexcept {
    if (this != &other) {
        const DotGroup old(std::move(*this));
        dots_ = other.dots_;
        lifetime_ = std::move(other.lifetime_);
        prefix_ = std::move(other.prefix_);
        nodes_ = std::move(other.nodes_);
    }
    return *this;
}

bool DotGroup::has_graph(std::string_view call, std::string_view name) const {
    return UIKIT_EXPECT(lifetime_.active(),
                        detail::concat("DotGroup::", call, '(', detail::in_quotes(full_name(name)),
                                       "): the group has no RedDots, or that was destroyed"));
}

Dot DotGroup::add_module(std::string_view name, ModuleOptions options, RedDots::Counter count) {
    if (!has_graph("add_module", name)) return {};
    return adopt(dots_->add_module(full_name(name), std::move(options), std::move(count)));
}

Dot DotGroup::add_module(std::string_view name, RedDots::Counter count) {
    return add_module(name, {}, std::move(count));
}

Dot DotGroup::add_module(std::string_view name, ModuleOptions options) {
    return add_module(name, std::move(options), {});
}

Dot DotGroup::add_collection(std::string_view name, CollectionOptions options,
                             std::initializer_list<Dot> children) {
    if (!has_graph("add_collection", name)) return {};
    return adopt(dots_->add_collection(full_name(name), std::move(options), children));
}

Dot DotGroup::add_collection(std::string_view name, std::initializer_list<Dot> children) {
    return add_collection(name, CollectionOptions{}, children);
}

Dot DotGroup::adopt(Dot node) {
    if (!node || !has_graph("adopt", "")) return node;
    if (nodes_.size() == nodes_.capacity()) {
        std::erase_if(nodes_, [this](Dot old) { return !dots_->holds(old); });
        nodes_.reserve(2 * nodes_.size());  // or each new node could sweep again
    }
    nodes_.push_back(node);
    return node;
}

void DotGroup::clear() {
    for (const Dot node : std::exchange(nodes_, {})) {
        if (lifetime_.active()) dots_->remove(node);
    }
}

std::string DotGroup::full_name(std::string_view name) const {
    return detail::concat(prefix_, prefix_.empty() || name.empty() ? "" : ".", name);
}

Dot DotGroup::find(std::string_view name) const {
    return lifetime_.active() ? dots_->find(full_name(name)) : Dot{};
}

}  // namespace uikit
