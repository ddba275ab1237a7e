#pragma once

#include <demo_app/game/player_bags.hpp>

/// Commands that look after the bag. A `uikit::BagMove` is one too.
namespace demo {

struct TidyBag {};
struct MarkItemSeen {
    uikit::EntryId entry{};
};
struct MarkAllItemsSeen {};

/// Adds a million entries, or as many as fit. Exactly one of them is legendary.
struct AddMillion {
    uikit::Slot entries = 1'000'000;
};
/// Takes back as much of that as is still there.
struct RemoveMillion {
    uikit::Slot entries = 1'000'000;
};

uikit::Subscriptions handle_bag_commands(Services& services, const Content& content,
                                         PlayerBags& bags);

}  // namespace demo
