#include <uikit/inventory/server_bag.hpp>

#include <cstdio>
#include <string>
#include <vector>

int main() {
    uikit::Catalog catalog;
    const auto gold = *catalog.add({.key = "gold"});
    const auto potion = *catalog.add({.key = "potion", .stack_limit = 99});
    uikit::Inventory inventory(catalog);
    const auto pack = inventory.add_bag("pack", {.slots = 40, .marks_new = true});
    const auto purse = inventory.add_bag("purse");
    const auto screen = inventory.subscribe([&] {
        std::printf("%s potions, %s gold\n", std::to_string(inventory.total(potion)).c_str(),
                    std::to_string(inventory.total(gold)).c_str());
    });

    using Message = std::vector<uikit::ServerEntry>;
    uikit::ServerBag server(inventory, {pack, purse}, "account 7");
    const Message login{
        {.uid = 1, .item = "gold", .count = 100, .bag = "purse"},
        {.uid = 2, .item = "potion", .count = 20, .properties = {{"bound", true}}, .bag = "pack"},
        {.uid = 3, .item = "potion", .count = 5, .bag = "pack"}};
    if (!server.apply_snapshot(40, login)) return 1;  // 25 potions, 100 gold

    const auto sale = inventory.trade().remove(server.find(3)).add(purse, gold, 50);
    if (!server.predict(1, sale)) return 1;  // 20 potions, 150 gold: now send request 1
    const Message tax{{.uid = 1, .item = "gold", .count = 90, .bag = "purse"}};
    if (!server.apply_delta(41, tax)) return 1;  // 20 potions, 140 gold
    server.reject(1);                            // 25 potions, 90 gold

    if (!server.predict(2, sale)) return 1;  // 20 potions, 140 gold
    const Message sold{{.uid = 3}, {.uid = 1, .item = "gold", .count = 140, .bag = "purse"}};
    server.confirm(2, 42);                        // message 42 has the outcome of request 2
    return server.apply_delta(42, sold) ? 0 : 1;  // nothing changes on the screen
}  // the link ends, and the server's items leave: 0 potions, 0 gold
