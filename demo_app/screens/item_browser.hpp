#pragma once

#include <demo_app/screens/screen.hpp>
#include <uikit/inventory/bag_view.hpp>

#include <string>

namespace demo {

/// A view of one bag, with the search field and the sort menu that steer it. The view gets a
/// share of each frame in which these are drawn, so even a million entries never stall the game.
class ItemBrowser {
public:
    /// The search and the sort are remembered under `name`.
    ItemBrowser(const ScreenContext& context, std::string_view name, uikit::BagId bag);
    ItemBrowser(const ItemBrowser&) = delete;
    ItemBrowser& operator=(const ItemBrowser&) = delete;

    /// Fills the current line.
    void draw_controls();
    [[nodiscard]] uikit::BagView& view() { return view_; }
    [[nodiscard]] bool is_searching() const { return !choices_.query.empty(); }

private:
    enum class Order { slots, name, rarity, price, count };

    struct Choices {
        std::string query;
        Order order = Order::slots;
    };

    void sort();
    [[nodiscard]] bool has_time() const;
    /// Over the search field, which is the last item.
    void draw_progress() const;

    const Content& content_;
    const uikit::Bag& bag_;
    const FrameBudget& budget_;
    FrameBudget::Duration deadline_{};
    uikit::BagView view_;
    Choices& choices_;
    Language language_ = language;
};

}  // namespace demo
