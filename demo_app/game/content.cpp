#include <demo_app/game/content.hpp>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace demo {

void Content::reload(Content loaded) {
    std::unordered_map<uikit::ItemId, std::string> keys;
    for (const uikit::ItemId item : loaded.catalog.items()) keys[item] = loaded.catalog[item].key;
    *this = std::move(loaded);

    // The other tables were read against a catalog of their own, whose ids are not the game's.
    const auto find_again = [&](uikit::ItemId& item) { item = catalog.find(keys[item]); };
    find_again(gold);
    std::ranges::for_each(guest_items, find_again);
    for (auto& [source, table] : loot) {
        for (uikit::Drop& drop : table.drops) find_again(drop.item);
    }
    for (uikit::Recipe& recipe : recipes) {
        for (uikit::Amount& taken : recipe.takes) find_again(taken.item);
        for (uikit::Amount& made : recipe.gives) find_again(made.item);
    }
    for (Quest& quest : quests) find_again(quest.reward.item);
}

std::string_view Content::name_of(uikit::ItemId item) const {
    return uikit::name_of(catalog[item], translator());
}

std::string_view Content::description_of(uikit::ItemId item) const {
    return uikit::description_of(catalog[item], translator());
}

std::string_view Content::category_title(std::string_view category) {
    if (category == "gear") return tr("Gear");
    if (category == "potion") return tr("Potions");
    if (category == "material") return tr("Materials");
    if (category == "treasure") return tr("Treasure");
    return category.empty() ? tr("Other") : category;
}

int Content::rarity_of(uikit::ItemId item) const {
    return static_cast<int>(
        std::clamp<std::int64_t>(catalog[item].properties.integer("rarity"), 0, 4));
}

uikit::LootTable Content::loot_of(std::string_view source) const {
    const auto found = loot.find(source);
    return found != loot.end() ? found->second : uikit::LootTable{};
}

}  // namespace demo
