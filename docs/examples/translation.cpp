#include <uikit/inventory/inventory.hpp>
#include <uikit/tables/translations.hpp>

#include <cstdio>

int main() {
    const auto french = uikit::load_translator("docs/examples/translation.csv", "fr");
    if (!french) return 1;
    const uikit::Translator& tr = *french;

    uikit::Catalog catalog;
    const auto gold = *catalog.add({.key = "gold", .name = "Gold"});
    uikit::Inventory inventory(catalog);
    const auto purse = inventory.add_bag("purse");

    const auto paid = inventory.trade().remove(purse, gold, 120).commit();
    if (!paid) std::puts(paid.error().message(catalog, tr).c_str());
    std::puts(tr("{0} of {1} quests done", 3, 10).c_str());

    const uikit::Translator pirate([](const char* source, std::string_view id) {
        return id == "gold" ? "Doubloons" : source;
    });
    if (!paid) std::puts(paid.error().message(catalog, pirate).c_str());
}
