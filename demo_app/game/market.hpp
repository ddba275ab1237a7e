#pragma once

#include <demo_app/game/bag_jobs.hpp>
#include <demo_app/game/player_bags.hpp>
#include <uikit/red_dot/dot_group.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace demo {

struct Buy {
    uikit::ItemId item{};
    uikit::Count count = 1;
};
/// The shop keeps what it is sold, so the player can buy it back until the next restock.
struct Sell {
    uikit::EntryId entry{};
    uikit::Count count = 1;
};
/// Sells whole stacks of the bag, over several frames if they are many. They do not go on the
/// shop's shelves.
struct SellStacks {
    std::vector<uikit::EntryId> entries{};
};
struct Craft {
    std::size_t recipe = 0;  ///< In `Content::recipes`.
};

/// For display: it stops at `uikit::unlimited`, where a trade would be refused.
constexpr uikit::Count total_price(uikit::Count each, uikit::Count count) {
    return count > 0 && each > uikit::unlimited / count ? uikit::unlimited : each * count;
}

/// The shop and its forge. Each deal is one trade, and each win brings new stock.
class Market {
public:
    Market(Services& services, const Content& content, PlayerBags& bags, BagJobs& jobs,
           std::uint64_t seed);

    /// Takes the stock and the recipes from the tables as they are now.
    void follow_content();
    /// Stocks the shop, unless the save did.
    uikit::Result<> begin();

    [[nodiscard]] uikit::BagId shop() const { return bags_.inventory().find_bag("shop"); }
    [[nodiscard]] uikit::Count buy_price(uikit::ItemId item) const;
    [[nodiscard]] uikit::Count sell_price(uikit::ItemId item) const { return buy_price(item) / 2; }
    /// What the shop would pay for all of them. It stops at `uikit::unlimited`.
    [[nodiscard]] uikit::Count sell_price(const SellStacks& sale) const;
    /// Lit while the recipe can be crafted.
    [[nodiscard]] uikit::Dot craft_dot(std::size_t recipe) const { return craft_dots_.at(recipe); }

    /// The dry run of a `Buy`, a `Sell` or a `Craft`.
    template <class Deal>
    [[nodiscard]] uikit::TradeResult dry_run(const Deal& deal) const {
        return trade_for(deal).dry_run();
    }

private:
    [[nodiscard]] uikit::Trade trade_for(const Buy& buy) const;
    [[nodiscard]] uikit::Trade trade_for(const Sell& sell) const;
    [[nodiscard]] uikit::Trade trade_for(const Craft& craft) const;
    uikit::Result<> complete_deal(const uikit::Trade& trade, std::string_view stat,
                                  const char* news, uikit::Amount goods, uikit::Count times);
    uikit::Result<> sell(const SellStacks& sale);
    void restock();

    Services& services_;
    const Content& content_;
    PlayerBags& bags_;
    BagJobs& jobs_;
    uikit::BagId till_;
    uikit::Random random_;
    std::vector<uikit::Dot> craft_dots_;
    uikit::DotGroup dots_{services_.dots, ""};
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
