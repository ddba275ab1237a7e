#pragma once

#include <demo_app/game/content.hpp>
#include <demo_app/game/kit.hpp>
#include <uikit/save/section.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace demo {

/// An event, published by whichever model saw it happen: "win", "equip", "craft", "buy", "sell"...
struct Did {
    std::string_view deed{};
    uikit::Count count = 1;
};

/// How often the player has done each thing. Quests and mail wait for these counts, so the shop and
/// the battle need not know that either exists.
class Deeds {
public:
    explicit Deeds(Kit& kit);

    [[nodiscard]] uikit::Count count(std::string_view deed) const;
    [[nodiscard]] bool reached(const Goal& goal) const { return count(goal.deed) >= goal.count; }
    [[nodiscard]] uikit::SaveSection save_section();

private:
    using Counts = std::map<std::string, uikit::Count, std::less<>>;

    Counts counts_;
    uikit::Subscription counting_;
};

}  // namespace demo
