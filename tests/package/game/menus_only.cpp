// Events, bags, dots and lists, with nothing but the standard library.

#include <uikit/events/event_bus.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/list/virtual_list.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstdio>

namespace {

struct Found {
    int potions;
};

}  // namespace

int main() {
    uikit::Catalog catalog;
    const auto potion = *catalog.add({.key = "potion"});
    uikit::Inventory inventory(catalog);
    const auto bag = inventory.add_bag("bag", {.slots = 20});
    uikit::RedDots dots;
    const auto dot =
        dots.add_module("bag", [&] { return inventory[bag].count(potion) > 0 ? 1 : 0; });

    uikit::EventBus bus;
    const auto finds = bus.subscribe<Found>([&](const Found& found) {
        if (inventory.trade().add(bag, potion, found.potions).commit()) dots.mark_dirty(dot);
    });
    bus.publish(Found{3});
    dots.flush();

    uikit::VirtualList list({.count = 1'000'000, .row_size = 20});
    list.set_viewport(300, 200);
    list.scroll_to(999'999, uikit::Align::end);
    std::printf("%d potions, dot %d, first row %d\n",
                static_cast<int>(inventory[bag].count(potion)), static_cast<int>(dots.value(dot)),
                static_cast<int>(list.visible().first));
}
