#include <uikit/inventory/inventory.hpp>

#include <cstdio>
#include <string>

int main() {
    uikit::Catalog catalog;
    const auto gold = *catalog.add({.key = "gold", .name = "Gold"});
    const auto sword = *catalog.add({.key = "sword", .name = "Sword", .stack_limit = 1});

    uikit::Inventory inventory(catalog);
    const auto player = inventory.add_bag("player", {.slots = 20});
    inventory.define_bag("smith", {.drops = {{sword, 3}}});
    const auto shop = *inventory.open_bag("smith");

    const auto log = inventory.subscribe([&](const uikit::ChangeSet& changes) {
        for (const auto& [bag, item, change] : changes.items) {
            if (bag != player) continue;
            std::printf("%s %s\n", catalog[item].name.c_str(), std::to_string(change).c_str());
        }
    });

    const auto wages = inventory.trade().add(player, gold, 80);
    const auto buy = inventory.trade().move(player, shop, gold, 120).move(shop, player, sword, 1);
    for (const uikit::Trade* trade : {&wages, &buy, &wages, &buy}) {
        if (const auto done = trade->commit(); !done) std::puts(done.error().message().c_str());
    }
}
