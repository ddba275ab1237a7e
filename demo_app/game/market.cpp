#include <demo_app/game/market.hpp>

#include <demo_app/game/player_stats.hpp>

#include <algorithm>
#include <memory>

namespace demo {
namespace {

constexpr uikit::Count merchants_gold = 1'000'000'000'000'000;

}  // namespace

Market::Market(Services& services, const Content& content, PlayerBags& bags, BagJobs& jobs,
               std::uint64_t seed)
    : services_(services), content_(content), bags_(bags), jobs_(jobs), random_(seed, 1) {
    bags.inventory().define_bag("till", {.drops = {{content.gold, merchants_gold}}},
                                {.saved = false});

    subscriptions_ += services.commands.handle<Buy>([this](const Buy& buy) {
        return complete_deal(trade_for(buy), "buy", uikit::translatable("Bought: {0}"),
                             {buy.item, buy.count}, buy.count);
    });
    subscriptions_ += services.commands.handle<Sell>([this](const Sell& sell) {
        const uikit::Entry* sold = bags_.inventory().find(sell.entry);
        return complete_deal(trade_for(sell), "sell", uikit::translatable("Sold: {0}"),
                             {sold ? sold->item : uikit::ItemId{}, sell.count}, sell.count);
    });
    subscriptions_ +=
        services.commands.handle<SellStacks>([this](const SellStacks& sale) { return sell(sale); });
    subscriptions_ += services.commands.handle<Craft>([this](const Craft& craft) {
        const uikit::Amount made = content_.recipes.at(craft.recipe).gives.front();
        return complete_deal(trade_for(craft), "craft", uikit::translatable("Crafted: {0}"), made,
                             1);
    });
    subscriptions_ += services.bus.subscribe<StatAdded>([this](const StatAdded& added) {
        if (added.stat == "win") restock();
    });
    follow_content();
}

uikit::Result<> Market::begin() {
    const auto till = bags_.inventory().open_bag("till");
    if (!till) return bags_.explain(till.error());
    till_ = *till;
    const auto shop = bags_.inventory().open_bag("shop");
    if (!shop) return bags_.explain(shop.error());
    return {};
}

uikit::Count Market::buy_price(uikit::ItemId item) const {
    return content_.catalog[item].price;
}

uikit::Count Market::sell_price(const SellStacks& sale) const {
    uikit::Count total = 0;
    for (const uikit::EntryId id : sale.entries) {
        const uikit::Entry* entry = bags_.inventory().find(id);
        if (entry == nullptr) continue;
        const uikit::Count price = total_price(sell_price(entry->item), entry->count);
        total += std::min(price, uikit::unlimited - total);
    }
    return total;
}

uikit::Result<> Market::sell(const SellStacks& sale) {
    struct Progress {
        std::vector<uikit::EntryId> left;
        uikit::Count stacks = 0;
        uikit::Count gold = 0;
    };
    const auto done = std::make_shared<Progress>(Progress{sale.entries});
    const auto step = [this, done](std::size_t most) -> uikit::Result<std::size_t> {
        SellStacks part;
        uikit::Trade trade = bags_.inventory().trade();
        for (; most > 0 && !done->left.empty(); --most, done->left.pop_back()) {
            const uikit::Entry* entry = bags_.inventory().find(done->left.back());
            if (entry == nullptr || entry->bag != bags_.bag()) continue;  // used or worn since
            part.entries.push_back(entry->id);
            trade.remove(entry->id);
        }
        const uikit::Count gold = sell_price(part);
        trade.pay(till_, bags_.purse(), content_.gold, gold);
        if (const auto sold = bags_.commit(trade); !sold) return sold.error();
        done->stacks += std::ssize(part.entries);
        done->gold += gold;
        return done->left.size();
    };
    const auto tell = [this, done] {
        if (done->stacks == 0) return;
        bags_.fit_capacity();
        services_.events.push(
            Toast{std::string(tr("Stacks sold: {0}, for {1} gold", done->stacks, done->gold)),
                  Toast::Tone::gain});
        services_.bus.publish(StatAdded{"sell", done->stacks});
    };
    return jobs_.start({uikit::translatable("Selling"), sale.entries.size(), step, tell});
}

uikit::Trade Market::trade_for(const Buy& buy) const {
    uikit::Trade trade = bags_.inventory().trade();
    trade.pay(bags_.bag_for(content_.gold), till_, content_.gold, buy_price(buy.item), buy.count)
        .move(shop(), bags_.bag_for(buy.item), buy.item, buy.count);
    return trade;
}

uikit::Trade Market::trade_for(const Sell& sell) const {
    const uikit::Entry* sold = bags_.inventory().find(sell.entry);
    uikit::Trade trade = bags_.inventory().trade();
    trade.move(sell.entry, shop(), sell.count)
        .pay(till_, bags_.bag_for(content_.gold), content_.gold, sold ? sell_price(sold->item) : 0,
             sell.count);
    return trade;
}

uikit::Trade Market::trade_for(const Craft& craft) const {
    // Not `Trade::craft`, which uses one bag: a recipe's gold is in the purse.
    const uikit::Recipe& recipe = content_.recipes.at(craft.recipe);
    uikit::Trade trade = bags_.inventory().trade();
    for (const uikit::Amount& taken : recipe.takes) {
        trade.remove(bags_.bag_for(taken.item), taken.item, taken.count);
    }
    for (const uikit::Amount& made : recipe.gives) trade.add(bags_.bag_for(made.item), {&made, 1});
    return trade;
}

uikit::Result<> Market::complete_deal(const uikit::Trade& trade, std::string_view stat,
                                      const char* news, uikit::Amount goods, uikit::Count times) {
    auto done = bags_.commit(trade);
    if (!done) return done;
    services_.events.push(Toast{std::string(tr(news, bags_.list({&goods, 1}))), Toast::Tone::gain});
    services_.bus.publish(StatAdded{stat, times});
    return {};
}

void Market::follow_content() {
    bags_.inventory().define_bag("shop", content_.loot_of("shop"));
    dots_.clear();
    craft_dots_.clear();
    const uikit::Dot menu = dots_.add_collection("shop", {.parent = services_.home});
    const uikit::Dot forge = dots_.add_collection("shop.craft", {.parent = menu});
    for (std::size_t recipe = 0; recipe < content_.recipes.size(); ++recipe) {
        const uikit::ItemId made = content_.recipes[recipe].gives.front().item;
        craft_dots_.push_back(
            dots_.add_module("shop.craft." + content_.catalog[made].key, {craftable_switch, forge},
                             [this, recipe] { return static_cast<bool>(dry_run(Craft{recipe})); }));
    }
}

void Market::restock() {
    const auto stock = content_.loot_of("shop").roll(random_);
    const auto done = bags_.commit(bags_.inventory().trade().clear(shop()).add(shop(), stock));
    if (!done) services_.events.push(Toast{done.error().message(), Toast::Tone::refusal});
}

}  // namespace demo
