#include <uikit/inventory/detail/run_trade.hpp>

#include <algorithm>
#include <map>

namespace uikit::detail {
namespace {

using Reason = Refusal::Reason;

Verdict check_step(const InventoryState& inventory, const TradeStep& step) {
    using Kind = TradeStep::Kind;
    const Kind kind = step.kind;
    const BagId blamed = step.from ? step.from : step.to;
    if (kind == Kind::too_many) return inventory.refusal(Reason::overflow, blamed, step.item);
    const bool has_both = kind == Kind::move || kind == Kind::move_all || kind == Kind::overflow;
    const bool has_from = has_both || step.takes() || kind == Kind::clear || kind == Kind::tidy;
    const bool has_to = has_both || step.adds() || kind == Kind::move_entry || kind == Kind::place;
    if (has_from && !inventory.find(step.from)) return Refusal{Reason::unknown_bag, step.from};
    if (has_to && !inventory.find(step.to)) return Refusal{Reason::unknown_bag, step.to};
    if ((step.adds() || step.takes()) && !inventory.catalog.contains(step.item)) {
        return Refusal{Reason::unknown_item, blamed, step.item};
    }
    if (step.properties && !has_finite_numbers(step.properties)) {
        return inventory.refusal(Reason::bad_property, blamed, step.item);
    }
    if (step.count < 1 ||
        (kind == Kind::add_stack && step.count > inventory.catalog[step.item].stack_limit)) {
        return inventory.refusal(Reason::bad_amount, blamed, step.item, step.count);
    }
    return {};
}

/// How many of each item have found no slot, by bag.
using LeftOver = std::pmr::map<std::pair<BagId, ItemId>, Count>;

/// Gives a slot to each entry that the trade has put past the end of its bag, as far as they go. An
/// entry that a server put there stays, so that a bag that is too full can still be sold from.
LeftOver settle_strays(InventoryState& inventory, Transaction& transaction, bool may_merge) {
    LeftOver left_over(&inventory.pool);
    const auto is_within_its_slots = [&](const ChangeLog::BagTally& changed) {
        const BagState& bag = *inventory.find(changed.bag);
        return bag.slots.extent() <= bag.current_limits.slots;
    };
    if (std::ranges::all_of(transaction.changed_bags(), is_within_its_slots)) return left_over;

    std::pmr::vector<std::pair<Slot, EntryId>> strays(&inventory.pool);
    transaction.changes().entries.each([&](const Entry& before, const Entry& after) {
        const bool has_moved = before.bag != after.bag || before.slot != after.slot;
        if (after && has_moved && after.slot >= inventory.find(after.bag)->current_limits.slots) {
            strays.emplace_back(after.slot, after.id);
        }
    });
    std::ranges::sort(strays);

    for (const auto& [slot, id] : strays) {
        Entry stray = *inventory.find(id);
        const BagState& bag = *inventory.find(stray.bag);
        const Slot end = bag.current_limits.slots;
        if (bag.slots.first_free() < end) {
            stray.slot = bag.slots.first_free();
            transaction.update(std::move(stray));
            continue;
        }
        if (!may_merge) {
            left_over[{stray.bag, stray.item}] += stray.count;
            continue;
        }
        // A later step may have made room in a stack that was full when the items came.
        transaction.erase(stray);
        while (const Entry* stack = stray ? bag.stack_to_top_up(stray, end) : nullptr) {
            const Count part =
                std::min(stray.count, bag.catalog[stray.item].stack_limit - stack->count);
            transaction.top_up(*stack, part, stray.is_new);
            stray.count -= part;
        }
        if (!stray) continue;
        left_over[{stray.bag, stray.item}] += stray.count;
        transaction.update(std::move(stray));
    }
    return left_over;
}

/// Checks one bag's limits. `items` are the trade's changes to that bag.
void check_limits(const InventoryState& inventory, const BagState& bag,
                  std::span<const ItemChange> items, const LeftOver& left_over, Causes& causes) {
    for (const auto& [id, item, change] : items) {
        if (change > 0 && !bag.accepts(item)) {
            causes.add(inventory.refusal(Reason::wrong_category, id, item, change));
        }
    }

    for (auto left = left_over.lower_bound({bag.self, {}});
         left != left_over.end() && left->first.first == bag.self; ++left) {
        const ItemId item = left->first.second;
        const auto net = std::ranges::lower_bound(items, item, {}, &ItemChange::item);
        const Count gained = net != items.end() && net->item == item ? net->change : 0;
        if (gained > 0 && !bag.accepts(item)) continue;
        const Count needed = std::max(left->second, gained);
        causes.add(
            inventory.refusal(Reason::no_space, bag.self, item, needed, needed - left->second));
    }

    // The item that adds the most weight is blamed.
    const auto added = [&](const ItemChange& change) {
        return bag.unit_micro_weight(change.item) * static_cast<double>(change.change);
    };
    if (!bag.is_overweight()) return;
    const auto most = std::ranges::max_element(items, {}, added);
    if (most == items.end() || added(*most) <= 0) return;
    const Count too_many = std::clamp<Count>(-bag.weight_room_for(most->item), 1, most->change);
    causes.add(inventory.refusal(Reason::too_heavy, bag.self, most->item, most->change,
                                 most->change - too_many));
}

}  // namespace

void Causes::add(Refusal cause) {
    const bool blames_room = cause.reason == Reason::no_space || cause.reason == Reason::too_heavy;
    if (blames_room && excused_.contains(cause.bag)) return;
    if (!refusal_) {
        refusal_ = std::move(cause);
        return;
    }
    if (refusal_->several.empty()) refusal_->several = {*refusal_};
    refusal_->several.push_back(std::move(cause));
}

Verdict Causes::verdict() && {
    if (refusal_) return *std::move(refusal_);
    return {};
}

void check_plan(const InventoryState& inventory, const TradePlan& plan, Causes& causes) {
    for (const std::string_view key : plan.once) {
        if (!inventory.was_done(key)) continue;
        causes.add(Refusal{.reason = Reason::already_done, .text = std::string(key)});
    }
    for (const TradeStep& step : plan.steps) {
        if (const Verdict valid = check_step(inventory, step); !valid) causes.add(valid.error());
    }
}

void validate_trade(InventoryState& inventory, Transaction& transaction, bool may_merge,
                    Causes& causes) {
    const LeftOver left_over = settle_strays(inventory, transaction, may_merge);
    const ChangeSet changes = transaction.changes();
    for (const auto& [bag, entries, has_marks] : transaction.changed_bags()) {
        const auto items = std::ranges::equal_range(changes.items, bag, {}, &ItemChange::bag);
        check_limits(inventory, *inventory.find(bag), items, left_over, causes);
    }
    // Last, so that a rule never sees a bag that is over its limits, or a trade that fell short.
    if (!causes.empty()) return;
    for (const auto& [id, entries, has_marks] : transaction.changed_bags()) {
        const BagState& bag = *inventory.find(id);
        if (!bag.options->rule) continue;
        if (const auto allowed = bag.options->rule(bag, changes); !allowed) {
            causes.add(
                Refusal{.reason = Reason::rule, .bag = id, .text = allowed.error().message()});
        }
    }
}

BagId bag_not_owned_by(const ServerMirror* server, const InventoryState& inventory,
                       Transaction& transaction) {
    for (const ChangeLog::BagTally& changed : transaction.changed_bags()) {
        if (inventory.find(changed.bag)->server.get() != server) return changed.bag;
    }
    return {};
}

}  // namespace uikit::detail
