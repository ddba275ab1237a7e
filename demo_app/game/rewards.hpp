#pragma once

#include <demo_app/game/player_bags.hpp>
#include <demo_app/game/player_stats.hpp>

#include <vector>

namespace demo {

/// An event: the player won a live battle. It may come again after a rewind.
struct BattleWon {
    uikit::Count battle = 0;  ///< Its number among the battles that this save has begun.
    std::vector<uikit::Amount> loot{};
};

/// An event: where the loot of a battle went.
struct LootPaid {
    uikit::Count battle = 0;
    std::vector<uikit::Amount> kept{};    ///< To the bag and the purse.
    std::vector<uikit::Amount> mailed{};  ///< To the mail, for lack of room.
};

/// Pays each battle's loot once, for good. What finds no room in the bag waits in the mail.
uikit::Subscription pay_loot_once(Services& services, PlayerBags& bags);

}  // namespace demo
