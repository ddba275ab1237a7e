#pragma once

#include <demo_app/game/player_bags.hpp>
#include <demo_app/game/player_stats.hpp>
#include <uikit/red_dot/dot_group.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace demo {

/// `SeeQuest` and `ClaimQuest` take a position in `Quests::entries`.
struct SeeQuest {
    std::size_t index;
};
struct ClaimQuest {
    std::size_t index;
};

/// Quests keep almost no state: progress is a statistic, and a claim is a trade that happens
/// once.
class Quests {
public:
    enum class Stage { hidden, active, complete, claimed };

    struct Entry {
        const Quest& quest;
        std::string claim_key;
        std::string unlock_key;
        uikit::Dot dot{};  ///< New until it is seen, and a reward while it is complete.
    };

    Quests(Services& services, const Content& content, const PlayerStats& stats, PlayerBags& bags);

    /// Takes the quests from the tables as they are now.
    void follow_content();

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] Stage stage(const Entry& entry) const;
    [[nodiscard]] uikit::SaveSection save_section() { return seen_.save_section(); }

private:
    uikit::Result<> claim(const Entry& entry);

    Services& services_;
    const Content& content_;
    const PlayerStats& stats_;
    PlayerBags& bags_;
    std::vector<Entry> entries_;
    uikit::SeenMarks seen_;
    uikit::DotGroup dots_{services_.dots, ""};
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
