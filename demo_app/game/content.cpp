#include <demo_app/game/content.hpp>

#include <algorithm>

namespace demo {
namespace {

std::string_view translated(const uikit::Item& item, std::string_view english,
                            std::string_view chinese_column) {
    const std::string_view chinese = item.properties.text(chinese_column);
    return language == Language::chinese && !chinese.empty() ? chinese : english;
}

}  // namespace

std::string_view Content::name_of(uikit::ItemId item) const {
    return translated(catalog[item], catalog[item].name, "name_zh");
}

std::string_view Content::description_of(uikit::ItemId item) const {
    return translated(catalog[item], catalog[item].description, "description_zh");
}

std::string_view Content::category_title(std::string_view category) {
    if (category == "gear") return tr("Gear", "装备");
    if (category == "potion") return tr("Potions", "药剂");
    if (category == "material") return tr("Materials", "材料");
    if (category == "treasure") return tr("Treasure", "宝物");
    return category.empty() ? tr("Other", "其他") : category;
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
