#pragma once

#include <demo_app/game/player_bags.hpp>

/// Commands that look after the bag. A `uikit::BagMove` is one too.
namespace demo {

struct TidyBag {};
struct MarkItemSeen {
    uikit::EntryId entry{};
};
struct MarkAllItemsSeen {};

uikit::Subscriptions handle_bag_commands(Services& services, PlayerBags& bags);

}  // namespace demo
