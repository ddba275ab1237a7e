#pragma once

#include <demo_app/game/bag_jobs.hpp>

/// Commands that look after the bag. A `uikit::BagMove` is one too.
namespace demo {

/// A `BagJob`.
struct TidyBag {};
struct MarkItemSeen {
    uikit::EntryId entry{};
};
struct MarkAllItemsSeen {};

uikit::Subscriptions handle_bag_commands(Services& services, PlayerBags& bags, BagJobs& jobs);

}  // namespace demo
