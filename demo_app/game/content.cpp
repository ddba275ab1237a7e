#include <demo_app/game/content.hpp>

#include <algorithm>

namespace demo {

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
