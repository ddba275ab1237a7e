#pragma once

#include <demo_app/game/deeds.hpp>
#include <demo_app/game/holdings.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace demo {

/// Both take a position in `Quests::entries`.
struct SeeQuest {
    std::size_t index;
};
struct ClaimQuest {
    std::size_t index;
};

/// Quests keep almost no state: progress is the count of deeds, and a claim is a trade that happens
/// once.
class Quests {
public:
    enum class Stage { hidden, active, complete, claimed };

    struct Entry {
        const Quest& quest;
        std::string claim_key;
        std::string unlock_key;
        uikit::Dot fresh{};     ///< In `Kit::fresh`.
        uikit::Dot complete{};  ///< In `Kit::complete`.
    };

    Quests(Kit& kit, const Content& content, const Deeds& deeds, Holdings& holdings);

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] Stage stage(const Entry& entry) const;
    [[nodiscard]] uikit::Count count(Stage wanted) const;
    [[nodiscard]] uikit::SaveSection save_section() { return seen_.save_section(); }

private:
    uikit::Result<> claim(const Entry& entry);

    Kit& kit_;
    const Deeds& deeds_;
    Holdings& holdings_;
    std::vector<Entry> entries_;
    uikit::SeenMarks seen_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
