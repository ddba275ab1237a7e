#pragma once

#include <uikit/inventory/inventory.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <memory>
#include <string_view>

// Threads: use it on the one thread that owns both its inventory and its `RedDots`.

namespace uikit {

/// Feeds a bag's "new" marks to red dots: a collection called `name` over one module,
/// `name.category`, for each category. A row needs no node: its mark is `Entry::is_new`.
///
///     uikit::NewItemDots fresh(dots, "bag", inventory, player, {.parent = home});
///     uikit::imgui::badge(dots, fresh.dot("weapon"));
///
/// `RedDots::mark_seen` on a node clears the marks below it. The nodes are removed with this
/// object, which may outlive the graph and the inventory. If a node's name is taken, that is a
/// mistake, and the node works under the name with a number after it.
class NewItemDots {
public:
    /// The bag must have `BagOptions::marks_new`. The modules share the switch, kind and condition
    /// of `options`, and the collection takes its parent, order and tag.
    NewItemDots(RedDots& dots, std::string_view name, Inventory& inventory, BagId bag,
                ModuleOptions options = {});
    NewItemDots(NewItemDots&& other) noexcept;
    NewItemDots& operator=(NewItemDots&& other) noexcept;
    ~NewItemDots();

    /// The collection, which counts the bag's marked entries.
    [[nodiscard]] Dot dot() const noexcept;
    /// The module that counts one category. No id, which reads as 0, if no item has the category.
    [[nodiscard]] Dot dot(std::string_view category) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit
