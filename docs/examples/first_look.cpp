#include <uikit/inventory/inventory.hpp>
#include <uikit/inventory/new_item_dots.hpp>

#include <cstdio>

int main() {
    uikit::Catalog items;
    auto gold = *items.add({.key = "gold", .name = "Gold"});
    auto sword = *items.add({.key = "sword", .name = "Sword", .category = "gear"});

    uikit::Inventory inventory(items);
    auto player = inventory.add_bag("player", {.marks_new = true});
    auto shop = inventory.add_bag("shop");
    if (!inventory.trade().add(player, gold, 200).add(shop, sword, 2).unmarked().commit()) return 1;

    uikit::RedDots dots;
    auto home = dots.add_collection("home");
    uikit::NewItemDots bag(dots, "bag", inventory, player, {.parent = home});

    for (int i = 0; i < 2; ++i) {
        auto bought =
            inventory.trade().move(player, shop, gold, 120).move(shop, player, sword).commit();
        std::puts(bought ? "bought" : bought.error().message().c_str());
    }
    dots.flush();  // once a frame
    for (const auto& reason : dots.why(home)) std::puts(reason.text.c_str());
}
