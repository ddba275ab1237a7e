#pragma once

#include <demo_app/game/content.hpp>
#include <demo_app/game/services.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/save/section.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace demo {

/// An event that adds to one of the player's statistics, such as "win", "equip" or "craft". The
/// model that saw it happen publishes it.
struct StatAdded {
    std::string_view stat{};
    uikit::Count count = 1;
};

/// How often the player has done each thing. Quests and mail wait for these counts, so the shop and
/// the battle need not know that either exists.
class PlayerStats {
public:
    explicit PlayerStats(Services& services);

    [[nodiscard]] uikit::Count count(std::string_view stat) const;
    [[nodiscard]] bool reached(const Goal& goal) const { return count(goal.stat) >= goal.count; }
    [[nodiscard]] uikit::SaveSection save_section();

private:
    using Counts = std::map<std::string, uikit::Count, std::less<>>;

    Counts counts_;
    uikit::Tracked tracked_{"statistics"};
    uikit::Subscription counting_;
};

}  // namespace demo
