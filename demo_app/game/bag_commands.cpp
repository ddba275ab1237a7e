#include <demo_app/game/bag_commands.hpp>

namespace demo {

uikit::Subscriptions handle_bag_commands(Services& services, PlayerBags& bags, BagJobs& jobs) {
    uikit::Inventory& inventory = bags.inventory();
    uikit::Commands& commands = services.commands;
    uikit::Subscriptions handlers;
    handlers += commands.handle<uikit::BagMove>(
        [&](const uikit::BagMove& move) { return bags.commit(inventory.trade().apply(move)); });
    handlers += commands.handle<TidyBag>([&](TidyBag) {
        return jobs.start({.label = uikit::translatable("Tidying"),
                           .size = static_cast<std::size_t>(inventory[bags.bag()].size()),
                           .step = tidying_steps(bags)});
    });
    handlers +=
        commands.handle<MarkItemSeen>([&](MarkItemSeen seen) { inventory.mark_seen(seen.entry); });
    handlers += commands.handle<MarkAllItemsSeen>(
        [&](MarkAllItemsSeen) { inventory.mark_seen(bags.bag()); });
    return handlers;
}

}  // namespace demo
