#include <demo_app/screens/lists/relic.hpp>

#include <demo_app/game/language.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>

#include <cstdint>
#include <cstdio>

namespace demo {
namespace {

struct RelicWord {
    const char* english;
    const char* chinese;
    const char* icon = "";
};

constexpr std::array<RelicWord, 10> relic_origins{{
    {"Ancient ", "远古"},
    {"Blazing ", "烈焰"},
    {"Cursed ", "诅咒"},
    {"Dwarven ", "矮人"},
    {"Elven ", "精灵"},
    {"Frozen ", "寒冰"},
    {"Gilded ", "镀金"},
    {"Moonlit ", "月光"},
    {"Royal ", "王室"},
    {"Storm ", "风暴"},
}};

constexpr std::array<RelicWord, 10> relic_kinds{{
    {"amulet", "护符", "amulet"},
    {"armor", "铠甲", "armor"},
    {"axe", "战斧", "axe"},
    {"boots", "长靴", "boots"},
    {"bow", "长弓", "bow"},
    {"potion", "药水", "potion"},
    {"ring", "戒指", "ring"},
    {"shield", "盾牌", "shield"},
    {"staff", "法杖", "staff"},
    {"sword", "长剑", "sword"},
}};

}  // namespace

Relic::Relic(uikit::Index number) {
    const auto seed = static_cast<std::uint64_t>(number);
    uikit::Random random(seed, seed);
    const RelicWord& origin = relic_origins.at(random.next() % relic_origins.size());
    const RelicWord& kind = relic_kinds.at(random.next() % relic_kinds.size());
    std::snprintf(name_.data(), name_.size(), "%s%s", tr(origin.english, origin.chinese),
                  tr(kind.english, kind.chinese));
    icon_ = kind.icon;
    while (rarity_ < 4 && random.below(5) < 3) ++rarity_;
    price_ = static_cast<int>(random.between(10, 400)) << (2 * rarity_);
}

ImU32 Relic::color() const {
    return ui::rarity_color(rarity_);
}

void Relic::draw(ImVec2 corner, float height) const {
    using ui::em;
    ui::draw_icon(*ImGui::GetWindowDrawList(), icon_,
                  {corner.x, corner.y + (height - em(1.3F)) / 2}, em(1.3F), color());
    ui::draw_text({corner.x + em(1.8F), corner.y + (height - em()) / 2},
                  rarity_ == 0 ? ui::color::text : color(), name());
}

}  // namespace demo
