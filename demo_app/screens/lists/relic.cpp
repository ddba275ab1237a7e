#include <demo_app/screens/lists/relic.hpp>

#include <demo_app/game/language.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>

#include <array>
#include <cstdint>

namespace demo {
namespace {

using uikit::translatable;

constexpr std::array relic_origins{
    translatable("Ancient {0}"), translatable("Blazing {0}"), translatable("Cursed {0}"),
    translatable("Dwarven {0}"), translatable("Elven {0}"),   translatable("Frozen {0}"),
    translatable("Gilded {0}"),  translatable("Moonlit {0}"), translatable("Royal {0}"),
    translatable("Storm {0}"),
};

/// Each is also the name of an icon.
constexpr std::array relic_kinds{
    translatable("amulet"), translatable("armor"),  translatable("axe"),  translatable("boots"),
    translatable("bow"),    translatable("potion"), translatable("ring"), translatable("shield"),
    translatable("staff"),  translatable("sword"),
};

}  // namespace

Relic::Relic(uikit::Index number) {
    const auto seed = static_cast<std::uint64_t>(number);
    uikit::Random random(seed, seed);
    const char* origin = relic_origins.at(random.next() % relic_origins.size());
    const char* kind = relic_kinds.at(random.next() % relic_kinds.size());
    name_ = tr(origin, tr(kind));
    icon_ = kind;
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
