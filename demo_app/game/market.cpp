#include <demo_app/game/market.hpp>

#include <demo_app/game/deeds.hpp>

namespace demo {
namespace {

constexpr uikit::Count merchants_gold = 1'000'000'000'000'000;

}  // namespace

Market::Market(Kit& kit, const Content& content, Holdings& holdings, std::uint64_t seed)
    : kit_(kit), content_(content), holdings_(holdings), random_(seed, 1) {
    holdings.inventory().define_bag("shop", content.loot_of("shop"));
    holdings.inventory().define_bag("till", {.drops = {{content.gold, merchants_gold}}},
                                    {.saved = false});

    subscriptions_ += kit.commands.handle<Buy>([this](const Buy& buy) {
        return close(trade_for(buy), "buy", tr("Bought: ", "买入："), {buy.item, buy.count},
                     buy.count);
    });
    subscriptions_ += kit.commands.handle<Sell>([this](const Sell& sell) {
        const uikit::Entry* sold = holdings_.inventory().find(sell.entry);
        return close(trade_for(sell), "sell", tr("Sold: ", "卖出："),
                     {sold ? sold->item : uikit::ItemId{}, sell.count}, sell.count);
    });
    subscriptions_ += kit.commands.handle<Craft>([this](const Craft& craft) {
        const uikit::Amount made = content_.recipes.at(craft.recipe).gives.front();
        return close(trade_for(craft), "craft", tr("Crafted: ", "打造："), made, 1);
    });
    subscriptions_ += kit.bus.subscribe<Did>([this](const Did& did) {
        if (did.deed == "win") restock();
    });
    add_craft_dots();
}

uikit::Result<> Market::begin() {
    const auto till = holdings_.inventory().open_bag("till");
    if (!till) return holdings_.explain(till.error());
    till_ = *till;
    const auto shop = holdings_.inventory().open_bag("shop");
    if (!shop) return holdings_.explain(shop.error());
    return {};
}

uikit::Count Market::buy_price(uikit::ItemId item) const {
    return content_.catalog[item].price;
}

uikit::Trade Market::trade_for(const Buy& buy) const {
    uikit::Trade trade = holdings_.inventory().trade();
    trade
        .pay(holdings_.bag_for(content_.gold), till_, content_.gold, buy_price(buy.item), buy.count)
        .move(shop(), holdings_.bag_for(buy.item), buy.item, buy.count);
    return trade;
}

uikit::Trade Market::trade_for(const Sell& sell) const {
    const uikit::Entry* sold = holdings_.inventory().find(sell.entry);
    uikit::Trade trade = holdings_.inventory().trade();
    trade.move(sell.entry, shop(), sell.count)
        .pay(till_, holdings_.bag_for(content_.gold), content_.gold,
             sold ? sell_price(sold->item) : 0, sell.count);
    return trade;
}

uikit::Trade Market::trade_for(const Craft& craft) const {
    // Not `Trade::craft`, which uses one bag: a recipe's gold is in the purse.
    const uikit::Recipe& recipe = content_.recipes.at(craft.recipe);
    uikit::Trade trade = holdings_.inventory().trade();
    for (const auto& [item, count] : recipe.takes) {
        trade.remove(holdings_.bag_for(item), item, count);
    }
    for (const auto& [item, count] : recipe.gives) trade.add(holdings_.bag_for(item), item, count);
    return trade;
}

uikit::Result<> Market::close(const uikit::Trade& trade, std::string_view deed, const char* news,
                              uikit::Amount goods, uikit::Count deeds) {
    auto done = holdings_.commit(trade);
    if (!done) return done;
    kit_.events.push(Toast{news + holdings_.list({&goods, 1}), Toast::Tone::gain});
    kit_.bus.publish(Did{deed, deeds});
    return {};
}

void Market::add_craft_dots() {
    const uikit::Dot forge = kit_.dots.add_collection("shop.craft");
    UIKIT_ASSERT(kit_.dots.link(kit_.add_menu_dot("shop"), forge),
                 "a new collection cannot make a cycle");
    for (std::size_t recipe = 0; recipe < content_.recipes.size(); ++recipe) {
        const uikit::ItemId made = content_.recipes[recipe].gives.front().item;
        const uikit::Dot dot = kit_.dots.add_module(
            "shop.craft." + content_.catalog[made].key, {craftable_switch, forge},
            [this, recipe] { return static_cast<bool>(dry_run(Craft{recipe})); });
        craft_dots_.push_back(kit_.dots.dirty_on(dot, holdings_.inventory()));
    }
}

void Market::restock() {
    const auto stock = content_.loot_of("shop").roll(random_);
    const auto done =
        holdings_.commit(holdings_.inventory().trade().clear(shop()).add(shop(), stock));
    if (!done) kit_.events.push(Toast{done.error().message(), Toast::Tone::refusal});
}

}  // namespace demo
