#pragma once

#include <demo_app/game/content.hpp>
#include <uikit/inventory/bag_view.hpp>

#include <string>

namespace demo {

/// A view of one bag, with the search field and the sort menu that steer it.
class ItemBrowser {
public:
    ItemBrowser(const Content& content, const uikit::Inventory& inventory, uikit::BagId bag);

    /// Fills the current line.
    void draw_controls();
    [[nodiscard]] uikit::BagView& view() { return view_; }
    [[nodiscard]] bool is_searching() const { return !query_.empty(); }

private:
    enum class Order { slots, name, rarity, price, count };

    void sort();

    const Content& content_;
    uikit::BagView view_;
    std::string query_;
    Order order_ = Order::slots;
    Language language_ = language;
};

}  // namespace demo
