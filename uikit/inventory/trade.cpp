#include <uikit/inventory/trade.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/deliveries.hpp>
#include <uikit/inventory/detail/run_trade.hpp>

#include <algorithm>
#include <map>

namespace uikit {
namespace {

using StepKind = detail::TradeStep::Kind;

detail::TradeStep adding(StepKind kind, BagId bag, Amount amount) {
    return {.kind = kind,
            .to = bag,
            .item = amount.item,
            .count = amount.count,
            .properties = std::move(amount.properties)};
}

detail::TradeStep taking(BagId bag, Amount amount, std::uint32_t choice) {
    return {.kind = StepKind::remove,
            .from = bag,
            .item = amount.item,
            .count = amount.count,
            .properties = std::move(amount.properties),
            .choice = choice};
}

detail::TradeStep moving(BagId from, BagId to, Amount amount, std::uint32_t choice) {
    detail::TradeStep step = taking(from, std::move(amount), choice);
    step.kind = StepKind::move;
    step.to = to;
    return step;
}

/// When a trade uses up something that is saved, be it items or a `once` key, what it puts in bags
/// that are not saved is the player's.
void count_players_items(detail::InventoryState& inventory, const detail::TradePlan& plan,
                         detail::Transaction& transaction) {
    const auto is_saved = [&](const auto& changed) { return inventory.find(changed.bag)->saved(); };
    const auto needs_no_count = [&](const auto& changed) {
        return is_saved(changed) || inventory.find(changed.bag)->is_planned;
    };
    if (std::ranges::all_of(transaction.changed_bags(), needs_no_count)) return;

    const ChangeSet changes = transaction.changes();
    std::pmr::map<std::pair<BagId, detail::StackKind>, Count> unsaved(&inventory.pool);
    const auto tally = [&](const Entry& entry, int sign) {
        if (!entry || needs_no_count(entry)) return;
        unsaved[{entry.bag, {entry.item, entry.properties}}] += sign * entry.count;
    };
    changes.entries.each([&](const Entry& before, const Entry& after) {
        tally(before, -1);
        tally(after, 1);
    });

    const auto count = [&](const auto& where, Count change) {
        return inventory.find(where.first)->count_as_players(where.second, change);
    };
    bool player_gave =
        !plan.once.empty() || std::ranges::any_of(changes.items, [&](const ItemChange& item) {
            return item.change < 0 && is_saved(item);
        });
    for (const auto& [where, change] : unsaved) {
        if (change < 0 && count(where, change) < 0) player_gave = true;
    }
    for (const auto& [where, change] : unsaved) {
        if (change > 0 && player_gave) count(where, change);
    }
}

}  // namespace

Count TradeResult::arrived(BagId bag, ItemId item) const {
    Count sum = 0;
    for (const ItemChange& arrival :
         std::ranges::equal_range(arrivals, bag, {}, &ItemChange::bag)) {
        if (!item || arrival.item == item) sum = detail::capped_sum(sum, arrival.change);
    }
    return sum;
}

Trade::Trade(std::shared_ptr<detail::InventoryState> inventory, bool may_commit)
    : inventory_(std::move(inventory)), plan_(&inventory_->pool), may_commit_(may_commit) {}

Trade::Trade(const Trade& other)
    : inventory_(other.inventory_),
      plan_(other.plan_),
      may_commit_(other.may_commit_),
      was_used_(std::exchange(other.was_used_, true)) {}

Trade& Trade::operator=(Trade other) noexcept {
    // Assigning the vectors would leave them in the pool of this trade's inventory.
    std::destroy_at(this);
    return *std::construct_at(this, std::move(other));
}

Trade::~Trade() {
    if (was_used_ || plan_.steps.empty() || std::uncaught_exceptions() > 0) return;
    const detail::TradeStep& first = plan_.steps[0];
    const detail::BagState* bag = inventory_->find(first.from ? first.from : first.to);
    UIKIT_MISTAKE(detail::concat("Trade: a trade",
                                 bag ? " on " + detail::in_quotes(bag->name()) : "",
                                 " was never committed: call commit, dry_run or discard"));
}

void Trade::discard() noexcept {
    plan_.steps.truncate(0);
    plan_.overflows.clear();
    plan_.may_merge = true;
    plan_.choices.clear();
    plan_.once.clear();
}

std::uint32_t Trade::keep(StackChoice choice) {
    if (!inventory_ || (!choice.filter && !choice.less)) return 0;
    plan_.choices.push_back(std::move(choice));
    return static_cast<std::uint32_t>(plan_.choices.size());
}

Trade& Trade::push(detail::TradeStep&& step) {
    was_used_ = false;
    if (inventory_) plan_.steps.push_back(std::move(step));
    return *this;
}

// A bad factor becomes a step that is refused, since only `dry_run` and `commit` can answer.
Trade& Trade::push_times(detail::TradeStep step, Count times) {
    if (times < 1) {
        step.count = times;
    } else if (step.count > unlimited / times) {
        step.kind = StepKind::too_many;
    } else if (step.count > 0) {
        step.count *= times;
    }
    return push(std::move(step));
}

Trade& Trade::add(BagId bag, ItemId item, Count count, SharedProperties properties) & {
    return push(adding(StepKind::add, bag, {item, count, std::move(properties)}));
}

Trade& Trade::add(BagId bag, std::span<const Amount> amounts) & {
    for (const Amount& amount : amounts) push(adding(StepKind::add, bag, amount));
    return *this;
}

Trade& Trade::add_stack(BagId bag, ItemId item, Count count, SharedProperties properties) & {
    plan_.may_merge = false;
    return push(adding(StepKind::add_stack, bag, {item, count, std::move(properties)}));
}

Trade& Trade::add_instance(BagId bag, ItemId item, SharedProperties properties) & {
    return push(adding(StepKind::add_instance, bag, {item, 1, std::move(properties)}));
}

Trade& Trade::remove(BagId bag, ItemId item, Count count, StackChoice choice) & {
    return push(taking(bag, {item, count}, keep(std::move(choice))));
}

Trade& Trade::remove(EntryId entry, Count count) & {
    return push({.kind = StepKind::remove_entry, .count = count, .entry = entry});
}

Trade& Trade::clear(BagId bag, StackChoice choice) & {
    return push({.kind = StepKind::clear, .from = bag, .choice = keep(std::move(choice))});
}

Trade& Trade::move(BagId from, BagId to, ItemId item, Count count, StackChoice choice) & {
    return push(moving(from, to, {item, count}, keep(std::move(choice))));
}

Trade& Trade::move(EntryId entry, BagId to, Count count) & {
    return push({.kind = StepKind::move_entry, .to = to, .count = count, .entry = entry});
}

Trade& Trade::move_all(BagId from, BagId to, StackChoice choice) & {
    return push(
        {.kind = StepKind::move_all, .from = from, .to = to, .choice = keep(std::move(choice))});
}

Trade& Trade::pay(BagId from, BagId to, ItemId currency, Count price, Count count,
                  StackChoice choice) & {
    if (price == 0 && count > 0) return *this;
    return push_times(moving(from, to, {currency, price}, keep(std::move(choice))), count);
}

Trade& Trade::craft(BagId bag, const Recipe& recipe, Count times, StackChoice choice) & {
    const std::uint32_t kept = keep(std::move(choice));
    // An ingredient that asks for less must not use up the stacks that another one needs.
    const auto demands = [](const Amount& amount) {
        return std::ranges::distance(*amount.properties);
    };
    std::ptrdiff_t most = 0;
    for (const Amount& amount : recipe.takes) most = std::max(most, demands(amount));
    for (; most >= 0; --most) {
        for (const Amount& amount : recipe.takes) {
            if (demands(amount) == most) push_times(taking(bag, amount, kept), times);
        }
    }
    for (const Amount& amount : recipe.gives) push_times(adding(StepKind::add, bag, amount), times);
    return *this;
}

Trade& Trade::overflow(BagId bag, BagId into) & {
    if (inventory_) plan_.overflows.emplace_back(bag, into);
    return push({.kind = StepKind::overflow, .from = bag, .to = into});
}

Trade& Trade::place(EntryId entry, BagId to, Slot slot, Count count) & {
    return push({.kind = StepKind::place, .slot = slot, .to = to, .count = count, .entry = entry});
}

Trade& Trade::split(EntryId entry, Count count) & {
    plan_.may_merge = false;
    return push({.kind = StepKind::split, .count = count, .entry = entry});
}

Trade& Trade::merge(EntryId entry, EntryId into) & {
    return push({.kind = StepKind::merge, .count = unlimited, .entry = entry, .other = into});
}

Trade& Trade::swap(EntryId entry, EntryId other) & {
    return push({.kind = StepKind::swap, .entry = entry, .other = other});
}

Trade& Trade::apply(const BagMove& move) & {
    unmarked();
    if (move.kind == BagMove::Kind::split) return split(move.entry, move.count);
    if (move.kind == BagMove::Kind::move) return this->move(move.entry, move.to, move.count);
    return place(move.entry, move.to, move.slot, move.count);
}

Trade& Trade::tidy(BagId bag) & {
    return push({.kind = StepKind::tidy, .from = bag});
}

Trade& Trade::set_properties(EntryId entry, SharedProperties properties) & {
    return push(
        {.kind = StepKind::set_properties, .entry = entry, .properties = std::move(properties)});
}

Trade& Trade::once(std::string_view key) & {
    if (inventory_) plan_.once.emplace_back(key);
    return *this;
}

Trade& Trade::unmarked() & {
    plan_.marks = false;
    return *this;
}

TradeResult Trade::run(bool commit) const {
    was_used_ = true;
    if (!UIKIT_EXPECT(inventory_, "Trade: this trade was moved from") ||
        !UIKIT_EXPECT(!commit || may_commit_,
                      "Trade::commit: a const Inventory's trades can only be checked") ||
        !UIKIT_EXPECT(!commit || inventory_->can_change(), inventory_->locked("Trade::commit")) ||
        !UIKIT_EXPECT(inventory_->can_dry_run(), inventory_->locked("Trade::dry_run"))) {
        return Refusal{Refusal::Reason::locked};
    }
    detail::InventoryState& inventory = *inventory_;
    if (!commit) ++inventory.dry_runs;
    inventory.tracked.read(detail::Part::entries);

    detail::Transaction transaction(inventory, ChangeSet::Cause::trade);
    if (const auto ran = detail::run_trade(inventory, transaction, plan_); !ran) return ran.error();
    const ChangeSet changes = transaction.changes();
    TradeResult result;
    result.arrivals = detail::arrivals_of(plan_, changes.items);
    if (!commit) return result;

    if (const BagId bag = detail::bag_not_owned_by(nullptr, inventory, transaction)) {
        return Refusal{Refusal::Reason::server_owned, bag};
    }
    for (const std::string_view key : plan_.once) inventory.once_keys.emplace(key);
    count_players_items(inventory, plan_, transaction);
    transaction.commit();
    return result;
}

}  // namespace uikit
