#include <uikit/inventory/detail/run_trade.hpp>

#include <uikit/inventory/detail/arranging.hpp>
#include <uikit/inventory/detail/deliveries.hpp>
#include <uikit/inventory/detail/step_order.hpp>
#include <uikit/inventory/detail/tidying.hpp>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace uikit::detail {
namespace {

/// Past this, a step that is short leaves the stacks alone, so that a refusal stays quick.
constexpr std::size_t max_stacks_taken_when_short = 256;

/// Carries out a trade's steps. One that falls short takes what there is, and one that is refused
/// is passed over, so that the rest can show their faults too.
class StepRunner {
public:
    StepRunner(InventoryState& inventory, Transaction& transaction, const TradePlan& plan,
               Causes& causes)
        : inventory_(inventory), transaction_(transaction), plan_(plan), causes_(causes) {}

    void run() {
        for (; !order_.is_done(); order_.advance()) {
            while (current().takes() && !is_ready_to_take()) {
            }
            perform(current());
        }
        if (is_short_) report_shortages();
        for (Refusal& fault : faults_) causes_.add(std::move(fault));
        deliveries_.finish(causes_);
    }

private:
    using Kind = TradeStep::Kind;
    using Reason = Refusal::Reason;

    /// A step that took so many of an item, or tried to.
    struct Taking {
        const TradeStep* step;
        Count count;
        Count lacking = 0;
    };
    struct Candidate {
        const Entry* stack;
        std::size_t rank;  // in the usual order, which settles ties
    };

    [[nodiscard]] const TradeStep& current() const { return order_.step(); }
    [[nodiscard]] const BagState& bag(BagId id) const { return *inventory_.find(id); }
    [[nodiscard]] const StackChoice& choice_of(const TradeStep& step) const {
        return plan_.choice_of(step);
    }

    // Choosing stacks

    /// Whether the current step may draw on the stack.
    [[nodiscard]] bool suits(const Entry& stack) const {
        const auto& filter = choice_of(current()).filter;
        return has_all(stack.properties, current().properties) && (!filter || filter(stack));
    }

    /// Lists the stack for the current step, if it suits.
    bool consider(const Entry& stack) {
        if (!suits(stack)) return false;
        candidates_.push_back({&stack, candidates_.size()});
        return true;
    }

    /// How many of the current step's item its bag has, whether they suit or not.
    [[nodiscard]] Count held() const {
        const Holding* holding = bag(current().from).holdings.find(current().item);
        const auto gone = left_alone_.find({current().from, current().item});
        const Count count = holding != nullptr ? holding->count : 0;
        return gone != left_alone_.end() ? std::max<Count>(count - gone->second, 0) : count;
    }

    /// Gives how many the current step can take, and lists their stacks, unless it is bound to be
    /// refused and they are too many to take.
    Count gather() {
        const TradeStep& step = current();
        const StackChoice& choice = choice_of(step);
        candidates_.clear();
        const Holding* holding = bag(step.from).holdings.find(step.item);
        if (holding == nullptr) return gathered_ = 0;
        if (!choice.filter && !step.properties &&
            std::cmp_greater(holding->entries, max_stacks_taken_when_short)) {
            gathered_ = std::min(held(), order_.count());
            if (gathered_ < order_.count()) return gathered_;
            if (step.to && is_absurd(step, stacks_in(step.item, gathered_))) return gathered_;
        }
        gathered_ = 0;
        const auto list = [&](const Entry& stack) {
            if (consider(stack)) gathered_ += stack.count;
            return choice.less || gathered_ < order_.count();
        };
        bag(step.from).visit_stacks(step.item, list, step.properties);
        if (gathered_ < order_.count() && candidates_.size() > max_stacks_taken_when_short) {
            candidates_.clear();
        }
        return gathered_;
    }

    /// Removes or moves `count` items of the listed stacks, or else all, in the step's order.
    void take(const TradeStep& step, std::optional<Count> count) {
        const auto& less = choice_of(step).less;
        const auto later = [&](const Candidate& a, const Candidate& b) {
            return less(*b.stack, *a.stack) || (a.rank > b.rank && !less(*a.stack, *b.stack));
        };
        // A heap, so that taking a few of many stacks does not sort them all.
        if (less) {
            std::make_heap(candidates_.begin(), candidates_.end(), later);
        } else {
            std::reverse(candidates_.begin(), candidates_.end());
        }
        for (; count != 0 && !candidates_.empty(); candidates_.pop_back()) {
            if (less) std::pop_heap(candidates_.begin(), candidates_.end(), later);
            const Entry& stack = *candidates_.back().stack;
            const Count part = std::min(count.value_or(unlimited), stack.count);
            if (count) *count -= part;
            if (step.to) {
                deliveries_.transfer(stack, part, step.to);
            } else {
                transaction_.set_count(stack, stack.count - part);
            }
        }
    }

    /// False if the current step was short and has found help, which may have gone before it.
    bool is_ready_to_take() {
        const auto finds_help = [this](Count available) {
            const Count lacking = order_.count() - available;
            return lacking > 0 && (draw_on_excess(lacking) || order_.find_supply(lacking));
        };
        // The count alone first, so that each of many suppliers does not cost a look at every
        // stack.
        return !finds_help(held()) && !finds_help(gather());
    }

    /// The current step may take what an earlier one brought, even if that was about to overflow.
    bool draw_on_excess(Count most) {
        return deliveries_.let_in(current().from, current().item, most,
                                  [this](const Entry& goods) { return suits(goods); });
    }

    // Shortages

    /// A bag is not blamed for lacking what an earlier shortage kept from reaching it.
    void note_shortage(Taking& taking) {
        const TradeStep& step = *taking.step;
        Count lacking = taking.count - gathered_;
        Count& undelivered = undelivered_[{step.from, step.item}];
        const Count excused = std::min(lacking, undelivered);
        undelivered -= excused;
        taking.lacking = lacking - excused;
        if (candidates_.empty() && gathered_ > 0) {
            // Later steps count these as gone, and the bag is not blamed for the room that they
            // take.
            Count& gone = left_alone_[{step.from, step.item}];
            gone = capped_sum(gone, gathered_);
            causes_.excuse_room_in(step.from);
            lacking = taking.count;
        }
        Count& passed_on = undelivered_[{step.to, step.item}];
        passed_on = capped_sum(passed_on, lacking);
        is_short_ = true;
    }

    /// One cause for each bag and item: a recipe that lists a plank five times needs five.
    void report_shortages() {
        struct Tally {
            Count asked = 0;
            Count needed = 0;  // what was asked up to the last step that fell short
            Count lacking = 0;
        };
        std::pmr::map<std::tuple<BagId, ItemId, SharedProperties>, Tally> tallies(&inventory_.pool);
        const auto tally_of = [&](const TradeStep& step) -> Tally& {
            return tallies[{step.from, step.item, step.properties}];
        };
        for (const Taking& turn : takings_) {
            Tally& tally = tally_of(*turn.step);
            tally.asked = capped_sum(tally.asked, turn.count);
            tally.lacking = capped_sum(tally.lacking, turn.lacking);
            if (turn.lacking > 0) tally.needed = tally.asked;
        }
        for (const Taking& turn : takings_) {
            const TradeStep& step = *turn.step;
            if (turn.lacking == 0) continue;
            const Tally tally = std::exchange(tally_of(step), {});
            if (tally.lacking == 0) continue;
            Refusal cause = inventory_.refusal(Reason::not_enough, step.from, step.item,
                                               tally.needed, tally.needed - tally.lacking);
            cause.properties = step.properties;
            causes_.add(std::move(cause));
        }
    }

    // The steps

    void perform(const TradeStep& step) {
        if (step.adds()) {
            add(step, bag(step.to));
        } else if (step.takes()) {
            Taking taking{&step, order_.count()};
            if (gathered_ < taking.count) {
                note_shortage(taking);
            } else if (taking.count > 0 && candidates_.empty()) {
                refuse_absurd(step, step.item, taking.count, room_for(step, step.item));
            }
            takings_.push_back(taking);
            take(step, taking.count);
        } else if (step.kind == Kind::clear || step.kind == Kind::move_all) {
            draw_on_excess(unlimited);
            if (step.to && !choice_of(step).filter && refuses_all_as_absurd(step)) return;
            candidates_.clear();
            bag(step.from).slots.each([this](const Entry& stack) { consider(stack); });
            take(step, std::nullopt);
        } else if (step.kind == Kind::tidy) {
            tidy_from(inventory_, transaction_, bag(step.from), 0, INT32_MAX);
        } else if (step.kind != Kind::overflow) {
            const Verdict done = perform_on_entry(step);
            if (done) return;
            Refusal& cause = faults_.emplace_back(done.error());
            if (!cause.entry) cause.entry = step.entry;
        }
    }

    Verdict perform_on_entry(const TradeStep& step) {
        const bool has_other = step.kind == Kind::merge || step.kind == Kind::swap;
        const Entry* entry = inventory_.find(step.entry);
        const Entry* other = inventory_.find(step.other);
        if (entry == nullptr || (has_other && other == nullptr)) {
            return Refusal{.reason = Reason::entry_gone, .entry = entry ? step.other : step.entry};
        }
        const Count count = step.count == unlimited ? entry->count : step.count;
        if (count > entry->count) {
            return inventory_.refusal(Reason::not_enough, entry->bag, entry->item, count,
                                      entry->count);
        }
        switch (step.kind) {
            case Kind::remove_entry: transaction_.set_count(*entry, entry->count - count); break;
            case Kind::move_entry: deliveries_.transfer(*entry, count, step.to); break;
            case Kind::place: return arranger_.place(*entry, count, bag(step.to), step.slot);
            case Kind::split: return arranger_.split(*entry, count);
            case Kind::merge: return arranger_.merge(*entry, count, *other);
            case Kind::swap: arranger_.swap(*entry, *other); break;
            default: {
                Entry changed = *entry;
                changed.properties = step.properties;
                transaction_.update(std::move(changed));
            }
        }
        return {};
    }

    void add(const TradeStep& step, const BagState& to) {
        if (const Count room = inventory_.room_in_total(step.item); step.count > room) {
            faults_.push_back(
                inventory_.refusal(Reason::overflow, to.self, step.item, step.count, room));
        } else if (is_absurd(step, step.kind == Kind::add ? stacks_in(step.item, step.count) : 1)) {
            refuse_absurd(step, step.item, step.count, room_for(step, step.item));
        } else {
            deliveries_.deliver(
                {.item = step.item,
                 .count = step.count,
                 .bag = to.self,
                 .is_unique = step.kind == Kind::add_instance,
                 .properties = step.properties},
                step.kind == Kind::add ? Deliveries::As::loose : Deliveries::As::one_stack);
        }
    }

    // Steps that are refused before a million entries are made or moved, only to be put back

    /// No more than the stacks that so many items take.
    [[nodiscard]] Count stacks_in(ItemId item, Count count) const {
        return count / inventory_.catalog[item].stack_limit;
    }
    [[nodiscard]] Count room_for(const TradeStep& step, ItemId item) const {
        return bag(step.to).room_for(item, step.properties);
    }

    /// Whether the step brings far more stacks than its bag has slots, and none will leave again.
    [[nodiscard]] bool is_absurd(const TradeStep& step, Count stacks) {
        const BagState& to = bag(step.to);
        if (step.adds() && stacks > 2 * max_slots - to.slots.size()) return true;
        return stacks > std::max(to.current_limits.slots, 1024) && step.from != step.to &&
               !deliveries_.overflows(step.to) && !order_.will_draw_on(step.to, step.item);
    }

    void refuse_absurd(const TradeStep& step, ItemId item, Count count, Count room) {
        const bool is_accepted = bag(step.to).accepts(item);
        faults_.push_back(inventory_.refusal(
            is_accepted ? Reason::no_space : Reason::wrong_category, step.to, item, count, room));
        if (step.from) causes_.excuse_room_in(step.from);
    }

    /// For `move_all`, whose items get the free slots in the catalog's order.
    bool refuses_all_as_absurd(const TradeStep& step) {
        const BagState& from = bag(step.from);
        if (!is_absurd(step, from.slots.size())) return false;
        std::pmr::vector<std::pair<ItemId, Count>> counts(&inventory_.pool);
        Count stacks = 0;
        for (const Holding* holding : from.holdings) {
            counts.emplace_back(holding->item, holding->count);
            stacks = capped_sum(stacks, stacks_in(holding->item, holding->count));
        }
        if (!is_absurd(step, stacks)) return false;
        std::ranges::sort(counts);
        const BagState& to = bag(step.to);
        Count free_slots = std::max(to.current_limits.slots - to.slots.size(), 0);
        for (const auto& [item, count] : counts) {
            const Count needed = stacks_in(item, count - 1) + 1;
            const Count given = to.accepts(item) ? std::min(needed, free_slots) : 0;
            free_slots -= given;
            if (given == needed) continue;
            refuse_absurd(step, item, count, given * inventory_.catalog[item].stack_limit);
        }
        return true;
    }

    InventoryState& inventory_;
    Transaction& transaction_;
    const TradePlan& plan_;
    Causes& causes_;
    Arranger arranger_{inventory_, transaction_};
    Deliveries deliveries_{inventory_, transaction_, plan_};
    StepOrder order_{inventory_, plan_};
    std::pmr::vector<Candidate> candidates_{&inventory_.pool};
    Count gathered_ = 0;
    std::pmr::vector<Taking> takings_{&inventory_.pool};
    std::pmr::vector<Refusal> faults_{&inventory_.pool};
    std::pmr::map<std::pair<BagId, ItemId>, Count> undelivered_{&inventory_.pool};
    std::pmr::map<std::pair<BagId, ItemId>, Count> left_alone_{&inventory_.pool};
    bool is_short_ = false;
};

}  // namespace

Verdict run_trade(InventoryState& inventory, Transaction& transaction, const TradePlan& plan) {
    Causes causes;
    check_plan(inventory, plan, causes);
    if (causes.empty()) {
        StepRunner(inventory, transaction, plan, causes).run();
        validate_trade(inventory, transaction, plan.may_merge, causes);
    }
    return std::move(causes).verdict();
}

}  // namespace uikit::detail
