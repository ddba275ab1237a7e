#pragma once

#include <demo_app/game/content.hpp>
#include <uikit/inventory/bag_view.hpp>

#include <chrono>
#include <string>

namespace demo {

/// A view of one bag, with the search field and the sort menu that steer it. The view gets a
/// share of each frame in which these are drawn, so even a million entries never stall the game.
class ItemBrowser {
public:
    ItemBrowser(const Content& content, const uikit::Inventory& inventory, uikit::BagId bag);
    ItemBrowser(const ItemBrowser&) = delete;
    ItemBrowser& operator=(const ItemBrowser&) = delete;

    /// Fills the current line.
    void draw_controls();
    [[nodiscard]] uikit::BagView& view() { return view_; }
    [[nodiscard]] bool is_searching() const { return !query_.empty(); }

private:
    enum class Order { slots, name, rarity, price, count };

    using Clock = std::chrono::steady_clock;

    void sort();
    [[nodiscard]] bool has_time() const;
    /// Over the search field, which is the last item.
    void draw_progress() const;

    const Content& content_;
    const uikit::Bag& bag_;
    Clock::time_point deadline_;
    uikit::BagView view_;
    std::string query_;
    Order order_ = Order::slots;
    Language language_ = language;
};

}  // namespace demo
