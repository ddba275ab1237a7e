#pragma once

#include <demo_app/game/bag_jobs.hpp>
#include <uikit/save/section.hpp>

#include <functional>
#include <map>
#include <string>

namespace demo {

/// Adds a million entries to the bag, or as many as fit. Exactly one of them is legendary.
/// Like `RemoveMillion`, it is a `BagJob`.
struct AddMillion {
    uikit::Slot entries = 1'000'000;
};
/// Takes back what is left of the items that `AddMillion` gave, and tidies the bag.
struct RemoveMillion {};

/// The million items that show off the bag screen. They stack with the player's own, so this counts
/// how many of each kind it gave. Whatever leaves the bag comes off that count first, which keeps
/// the player's own items out of it.
class Million {
public:
    Million(Services& services, const Content& content, PlayerBags& bags, BagJobs& jobs);

    /// Whether `RemoveMillion` has anything to take.
    [[nodiscard]] bool in_bag() const { return !given_.empty(); }
    [[nodiscard]] uikit::SaveSection save_section();

private:
    using Counts = std::map<std::string, uikit::Count, std::less<>>;  // by the item's key

    struct Haystack;
    struct Sweep;

    uikit::Result<> add(uikit::Slot entries);
    uikit::Result<std::size_t> add_some(Haystack& haystack, std::size_t most);
    uikit::Result<> remove();
    uikit::Result<> remove_some(Sweep& sweep, std::size_t most);
    void finish();
    void count_off(const uikit::ChangeSet& changes);

    Services& services_;
    const Content& content_;
    PlayerBags& bags_;
    BagJobs& jobs_;
    bool is_adding_ = false;
    Counts given_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
