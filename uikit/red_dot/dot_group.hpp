#pragma once

#include <uikit/events/subscription.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace uikit {

/// Names and owns the nodes of one thing, such as a hero, and removes them all when it is destroyed
/// or assigned over. Make it the last member of the object whose data those nodes read, so that no
/// counting function outlives its data.
///
///     uikit::DotGroup group(dots, "hero.7");
///     auto card = group.add_collection("card", {.parent = heroes});  // named "hero.7.card"
///
/// A group may outlive its `RedDots`, and then adds nothing. Use it only on that graph's thread.
class DotGroup {
public:
    /// A group of no graph, to assign to later.
    DotGroup() noexcept = default;
    /// With an empty `prefix`, names stay as they are given.
    DotGroup(RedDots& dots, std::string_view prefix);
    DotGroup(DotGroup&& other) noexcept = default;
    DotGroup& operator=(DotGroup&& other) noexcept;
    ~DotGroup() { clear(); }

    /// As `RedDots::add_module`, for a module named `prefix.name` that the group owns.
    Dot add_module(std::string_view name, ModuleOptions options, RedDots::Counter count);
    Dot add_module(std::string_view name, RedDots::Counter count);
    Dot add_module(std::string_view name, ModuleOptions options = {});
    /// As `RedDots::add_collection`, for a collection named `prefix.name` that the group owns.
    Dot add_collection(std::string_view name, CollectionOptions options,
                       std::initializer_list<Dot> children = {});
    Dot add_collection(std::string_view name, std::initializer_list<Dot> children = {});
    /// Makes the group own a node that was added elsewhere, and returns the node:
    /// `group.adopt(seen.add_once(group.full_name("story")))`.
    Dot adopt(Dot node);
    /// Removes the group's nodes, and lets it add others.
    void clear();

    /// `prefix.name`
    [[nodiscard]] std::string full_name(std::string_view name) const;
    /// The node named `prefix.name`, or the empty id.
    [[nodiscard]] Dot find(std::string_view name) const;

private:
    [[nodiscard]] bool has_graph(std::string_view call, std::string_view name) const;

    RedDots* dots_ = nullptr;
    Subscription lifetime_;
    std::string prefix_;
    std::vector<Dot> nodes_;
};

}  // namespace uikit
