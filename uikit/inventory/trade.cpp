#include <uikit/inventory/trade.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/trade_steps.hpp>

#include <algorithm>

namespace uikit {
namespace {

using StepKind = detail::TradeStep::Kind;

/// When a trade takes from what is saved, what it puts in bags that are not saved is the player's.
void count_players_items(const detail::InventoryState& inventory,
                         std::span<const ItemChange> items) {
    bool player_gave = false;
    for (const auto& [id, item, change] : items) {
        detail::BagState& bag = *inventory.find(id);
        if (change > 0 || !(bag.saved() || bag.players_items.contains(item))) continue;
        player_gave = true;
        bag.count_as_players(item, change);
    }
    for (const auto& [id, item, change] : items) {
        if (player_gave && change > 0) inventory.find(id)->count_as_players(item, change);
    }
}

Translation describe_refusal(const Refusal& refusal, std::string_view item, const Translator& tr) {
    using Reason = Refusal::Reason;
    const Count needed = refusal.needed;
    const Count available = refusal.available;
    switch (refusal.reason) {
        case Reason::not_enough: return tr("needs {0} {1}, has {2}", needed, item, available);
        case Reason::no_space:
            if (available <= 0) return tr("no room for {0} {1}", needed, item);
            return tr("no room for {0} {1}, only for {2}", needed, item, available);
        case Reason::too_heavy:
            return tr("too heavy: can carry {2} of {0} {1}", needed, item, available);
        case Reason::wrong_category: return tr("{0} does not go there", item);
        case Reason::overflow: return tr("too many {0} to count", item);
        case Reason::bad_amount: return tr("{0} is not a valid amount", needed);
        case Reason::already_done: return tr("already done: {0}", refusal.text);
        case Reason::server_owned: return tr("only the server can change this bag");
        case Reason::rule:
        case Reason::invalid: break;
    }
    return tr(refusal.text.c_str());
}

}  // namespace

std::string Refusal::message() const {
    return std::string(describe_refusal(*this, item_name, {}));
}

std::string Refusal::message(const Catalog& catalog, const Translator& tr) const {
    const std::string_view name = catalog.contains(item) ? name_of(catalog[item], tr) : item_name;
    return std::string(describe_refusal(*this, name, tr));
}

Trade::Trade(std::shared_ptr<detail::InventoryState> inventory, bool may_commit)
    : inventory_(std::move(inventory)),
      steps_(&inventory_->pool),
      once_(&inventory_->pool),
      may_commit_(may_commit) {}

Trade::Trade(const Trade& other)
    : inventory_(other.inventory_),
      steps_(other.steps_, other.steps_.get_allocator()),
      once_(other.once_, other.once_.get_allocator()),
      marks_(other.marks_),
      may_commit_(other.may_commit_),
      was_used_(std::exchange(other.was_used_, true)) {}

Trade& Trade::operator=(Trade other) noexcept {
    // Assigning the vectors would leave them in the pool of this trade's inventory.
    std::destroy_at(this);
    return *std::construct_at(this, std::move(other));
}

Trade::~Trade() {
    if (was_used_ || steps_.empty() || std::uncaught_exceptions() > 0) return;
    const detail::TradeStep& first = steps_.front();
    const detail::BagState* bag = inventory_->find(first.from ? first.from : first.to);
    UIKIT_MISTAKE(detail::concat("Trade: a trade",
                                 bag ? " on " + detail::in_quotes(bag->name()) : "",
                                 " was never committed: call commit, dry_run or discard"));
}

void Trade::discard() noexcept {
    steps_.clear();
    once_.clear();
}

Trade& Trade::push(detail::TradeStep step) {
    was_used_ = false;
    if (inventory_) steps_.push_back(std::move(step));
    return *this;
}

// A bad factor becomes a step that is refused, since only `dry_run` and `commit` can answer.
Trade& Trade::push_times(detail::TradeStep step, Count times) {
    if (times < 1) {
        step.count = times;
    } else if (step.count > unlimited / times) {
        step.kind = StepKind::overflow;
    } else if (step.count > 0) {
        step.count *= times;
    }
    return push(std::move(step));
}

Trade& Trade::add(BagId bag, ItemId item, Count count) & {
    return push({.kind = StepKind::add, .to = bag, .item = item, .count = count});
}

Trade& Trade::add(BagId bag, std::span<const Amount> amounts) & {
    for (const auto& [item, count] : amounts) add(bag, item, count);
    return *this;
}

Trade& Trade::add_stack(BagId bag, ItemId item, Count count) & {
    return push({.kind = StepKind::add_entry, .to = bag, .item = item, .count = count});
}

Trade& Trade::add_instance(BagId bag, ItemId item, Properties properties) & {
    return push({.kind = StepKind::add_entry,
                 .to = bag,
                 .item = item,
                 .properties = std::make_shared<const Properties>(std::move(properties))});
}

Trade& Trade::remove(BagId bag, ItemId item, Count count) & {
    return push({.kind = StepKind::remove, .from = bag, .item = item, .count = count});
}

Trade& Trade::remove(EntryId entry, Count count) & {
    return push({.kind = StepKind::remove_entry, .count = count, .entry = entry});
}

Trade& Trade::clear(BagId bag) & {
    return push({.kind = StepKind::clear, .from = bag});
}

Trade& Trade::move(BagId from, BagId to, ItemId item, Count count) & {
    return push({.kind = StepKind::move, .from = from, .to = to, .item = item, .count = count});
}

Trade& Trade::move(EntryId entry, BagId to, Count count) & {
    return push({.kind = StepKind::move_entry, .to = to, .count = count, .entry = entry});
}

Trade& Trade::move_all(BagId from, BagId to) & {
    return push({.kind = StepKind::move_all, .from = from, .to = to});
}

Trade& Trade::pay(BagId from, BagId to, ItemId currency, Count price, Count count) & {
    if (price == 0 && count > 0) return *this;
    return push_times(
        {.kind = StepKind::move, .from = from, .to = to, .item = currency, .count = price}, count);
}

Trade& Trade::craft(BagId bag, const Recipe& recipe, Count times) & {
    for (const auto& [item, count] : recipe.takes) {
        push_times({.kind = StepKind::remove, .from = bag, .item = item, .count = count}, times);
    }
    for (const auto& [item, count] : recipe.gives) {
        push_times({.kind = StepKind::add, .to = bag, .item = item, .count = count}, times);
    }
    return *this;
}

Trade& Trade::place(EntryId entry, BagId to, Slot slot, Count count) & {
    return push({.kind = StepKind::place, .slot = slot, .to = to, .count = count, .entry = entry});
}

Trade& Trade::split(EntryId entry, Count count) & {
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

Trade& Trade::set_properties(EntryId entry, Properties properties) & {
    return push({.kind = StepKind::set_properties,
                 .entry = entry,
                 .properties = std::make_shared<const Properties>(std::move(properties))});
}

Trade& Trade::once(std::string_view key) & {
    if (inventory_) once_.emplace_back(key);
    return *this;
}

Trade& Trade::unmarked() & {
    marks_ = false;
    return *this;
}

Result<void, Refusal> Trade::run(bool commit) const {
    was_used_ = true;
    if (!UIKIT_EXPECT(inventory_, "Trade: this trade was moved from") ||
        !UIKIT_EXPECT(!commit || may_commit_,
                      "Trade::commit: a const Inventory's trades can only be checked") ||
        !UIKIT_EXPECT(!commit || inventory_->can_change(), inventory_->locked("Trade::commit")) ||
        !UIKIT_EXPECT(inventory_->can_dry_run(), inventory_->locked("Trade::dry_run"))) {
        return detail::inventory_locked();
    }
    detail::InventoryState& inventory = *inventory_;
    if (!commit) ++inventory.dry_runs;
    inventory.tracked.read(detail::Part::entries);
    for (const std::string_view key : once_) {
        if (inventory.once_keys.contains(key)) {
            return Refusal{.reason = Refusal::Reason::already_done, .text = std::string(key)};
        }
    }

    detail::Transaction transaction(inventory, ChangeSet::Cause::trade);
    if (auto ran = detail::run_steps(inventory, transaction, steps_, marks_); !ran) return ran;
    const bool may_merge = std::none_of(steps_.begin(), steps_.end(), [](const auto& step) {
        return step.kind == StepKind::split ||
               (step.kind == StepKind::add_entry && !step.properties);
    });
    if (auto valid = detail::validate_trade(inventory, transaction, may_merge); !valid || !commit)
        return valid;

    for (const auto& [before, after] : transaction.changes().entries) {
        for (const BagId bag : {before.bag, after.bag}) {
            if (bag && inventory.find(bag)->server) {
                return inventory.refusal(Refusal::Reason::server_owned, bag, {});
            }
        }
    }
    for (const std::string_view key : once_) inventory.once_keys.emplace(key);
    count_players_items(inventory, transaction.changes().items);
    transaction.commit();
    return {};
}

}  // namespace uikit
