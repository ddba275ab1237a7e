#include <uikit/inventory/bag_view.hpp>

#include <uikit/inventory/new_item_dots.hpp>
#include <uikit/list/virtual_list.hpp>

#include <cstdio>

int main() {
    uikit::Catalog catalog;
    const auto sword = *catalog.add({.key = "Sword", .category = "gear", .price = 90});
    const auto apple = *catalog.add({.key = "Apple", .category = "food", .price = 2});
    uikit::Inventory inventory(catalog);
    const auto player = inventory.add_bag("player", {.marks_new = true});

    const auto cheaper = [&](auto a, auto b) { return catalog[a].price < catalog[b].price; };
    uikit::BagView view(inventory, player, {.less = uikit::by_item(catalog, cheaper)});
    uikit::VirtualList list;
    list.show(view.rows());

    uikit::RedDots dots;
    const uikit::NewItemDots fresh(dots, "bag", inventory, player);

    if (!inventory.trade().add(player, sword).add(player, apple, 3).commit()) return 1;
    inventory.mark_seen(view[0].id);
    dots.flush();

    for (uikit::Index row = 0; row < list.count(); ++row) {
        const uikit::Entry& entry = view[row];
        std::printf("%s%s\n", catalog[entry.item].name.c_str(), entry.is_new ? " (new)" : "");
    }
    std::puts(dots.why(fresh.dot())[0].text.c_str());
}
