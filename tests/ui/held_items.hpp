#pragma once

#include <tests/ui/client.hpp>

#include <string_view>

namespace test {

/// How many the player has in the bag or the purse.
inline uikit::Count held(Client& client, std::string_view item) {
    const demo::PlayerBags& bags = client.game().bags;
    const uikit::ItemId id = client.game().content->catalog.find(item);
    return bags.inventory()[bags.bag_for(id)].count(id);
}

}  // namespace test
