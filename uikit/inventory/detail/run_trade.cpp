#include <uikit/inventory/detail/run_trade.hpp>

#include <uikit/inventory/detail/arranging.hpp>
#include <uikit/inventory/detail/deliveries.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace uikit::detail {
namespace {

bool has_all(const SharedProperties& held, const SharedProperties& wanted) {
    return std::ranges::all_of(*wanted, [&](const Properties::Property& property) {
        const Properties::Value* value = held->find(property.name);
        return value != nullptr && *value == property.value;
    });
}

/// Carries out a trade's steps. One that falls short takes what there is, and one that is refused
/// is passed over, so that the rest can show their faults too.
class StepRunner {
public:
    StepRunner(InventoryState& inventory, Transaction& transaction, const TradePlan& plan,
               Causes& causes)
        : inventory_(inventory), transaction_(transaction), plan_(plan), causes_(causes) {
        order_.reserve(plan.steps.size());
        for (const TradeStep& step : plan.steps) order_.push_back({&step, step.count});
    }

    void run() {
        std::pmr::vector<Refusal> faults(&inventory_.pool);
        for (; next_ < order_.size(); ++next_) {
            while (current().takes() && gather() < order_[next_].count) {
                if (!draw_on_excess(order_[next_].count - gathered_) && !find_supply()) break;
            }
            if (const Verdict done = perform(current()); !done) faults.push_back(done.error());
        }
        if (is_short_) report_shortages();
        for (Refusal& fault : faults) causes_.add(std::move(fault));
        deliveries_.finish(causes_);
    }

private:
    using Kind = TradeStep::Kind;
    using Reason = Refusal::Reason;

    struct Turn {
        const TradeStep* step;
        Count count;  // the step's, less what an opposite move has cancelled
        Count lacking = 0;
        bool reordered = false;
    };
    struct Candidate {
        const Entry* stack;
        std::size_t rank;  // in the usual order, which settles ties
    };

    [[nodiscard]] const TradeStep& current() const { return *order_[next_].step; }
    [[nodiscard]] const BagState& bag(BagId id) const { return *inventory_.find(id); }
    [[nodiscard]] const StackChoice& choice_of(const TradeStep& step) const {
        return step.choice > 0 ? plan_.choices[step.choice - 1] : any_stack_;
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

    /// Lists stacks for the current step to take its item from, and gives how many they hold.
    Count gather() {
        const bool needs_all = static_cast<bool>(choice_of(current()).less);
        candidates_.clear();
        gathered_ = 0;
        bag(current().from).visit_stacks(current().item, [&](const Entry& stack) {
            if (consider(stack)) gathered_ += stack.count;
            return needs_all || gathered_ < order_[next_].count;
        });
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

    // Steps that pay for each other

    /// The current step may take what an earlier one brought, even if that was about to overflow.
    bool draw_on_excess(Count most) {
        const TradeStep& step = current();
        return deliveries_.let_in(step.from, most, [&](const Entry& goods) {
            return (!step.takes() || goods.item == step.item) && suits(goods);
        });
    }

    /// Lets a later step make up for some of what the current one lacks, if any can.
    bool find_supply() {
        if (destinations_.empty()) {
            for (const TradeStep& step : plan_.steps) {
                if (!step.adds()) destinations_.emplace(step.to, step.item);
            }
        }
        // Most shortages have no supplier, and must not each search the steps for one.
        const TradeStep& taking = current();
        if (!destinations_.contains({taking.from, taking.item}) &&
            !destinations_.contains({taking.from, ItemId{}})) {
            return false;
        }
        return cancel_opposite_move() || bring_supply_forward();
    }

    /// Paying 120 and getting 100 back needs only 20.
    bool cancel_opposite_move() {
        const TradeStep& taking = current();
        if (taking.kind != Kind::move || taking.from == taking.to || choice_of(taking).filter) {
            return false;
        }
        for (std::size_t index = next_ + 1; index < order_.size(); ++index) {
            Turn& back = order_[index];
            if (back.count == 0 || back.step->from != taking.to || choice_of(*back.step).filter ||
                back.step->kind != Kind::move || !delivers(*back.step, taking.from, taking.item))
                continue;
            const Count part = std::min(order_[next_].count - gathered_, back.count);
            back.count -= part;
            order_[next_].count -= part;
            return true;
        }
        return false;
    }

    [[nodiscard]] bool delivers(const TradeStep& step, BagId to, ItemId item) const {
        if (step.to != to || step.from == to) return false;
        if (step.kind == Kind::move) return step.item == item;
        if (step.kind == Kind::move_all) return bag(step.from).count(item) > 0;
        const Entry* entry = inventory_.find(step.entry);
        return entry != nullptr && entry->item == item && entry->bag != to;
    }

    /// Brings forward a later move that delivers what this step lacks. Each moves up only once.
    bool bring_supply_forward() {
        const TradeStep& taking = current();
        const auto here = order_.begin() + static_cast<std::ptrdiff_t>(next_);
        const auto supplier = std::find_if(here + 1, order_.end(), [&](const Turn& turn) {
            return !turn.reordered && delivers(*turn.step, taking.from, taking.item);
        });
        if (supplier == order_.end()) return false;
        supplier->reordered = true;
        here->reordered = true;
        std::rotate(here, supplier, supplier + 1);
        return true;
    }

    // Shortages

    /// A bag is not blamed for lacking what an earlier shortage kept from reaching it.
    void note_shortage(const TradeStep& step, Count lacking) {
        Count& undelivered = undelivered_[{step.from, step.item}];
        const Count excused = std::min(lacking, undelivered);
        undelivered -= excused;
        order_[next_].lacking = lacking - excused;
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
        for (const Turn& turn : order_) {
            if (!turn.step->takes()) continue;
            Tally& tally = tally_of(*turn.step);
            tally.asked = capped_sum(tally.asked, turn.count);
            tally.lacking = capped_sum(tally.lacking, turn.lacking);
            if (turn.lacking > 0) tally.needed = tally.asked;
        }
        for (const Turn& turn : order_) {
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

    Verdict perform(const TradeStep& step) {
        if (step.adds()) return add(step, bag(step.to));
        if (step.takes()) {
            const Count count = order_[next_].count;
            if (gathered_ < count) note_shortage(step, count - gathered_);
            take(step, count);
        } else if (step.kind == Kind::clear || step.kind == Kind::move_all) {
            draw_on_excess(unlimited);
            candidates_.clear();
            for (const Entry& stack : bag(step.from)) consider(stack);
            take(step, std::nullopt);
        } else if (step.kind == Kind::tidy) {
            arranger_.tidy(bag(step.from));
        } else if (step.kind != Kind::overflow) {
            const Verdict done = perform_on_entry(step);
            if (done) return {};
            Refusal cause = done.error();
            if (!cause.entry) cause.entry = step.entry;
            return cause;
        }
        return {};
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

    Verdict add(const TradeStep& step, const BagState& to) {
        if (const Count room = unlimited - inventory_.total(step.item); step.count > room) {
            return inventory_.refusal(Reason::overflow, to.self, step.item, step.count, room);
        }
        if (is_absurd(step, to)) {
            return inventory_.refusal(
                to.accepts(step.item) ? Reason::no_space : Reason::wrong_category, to.self,
                step.item, step.count, to.room_for(step.item, step.properties));
        }
        deliveries_.deliver(
            {.item = step.item,
             .count = step.count,
             .bag = to.self,
             .is_unique = step.kind == Kind::add_instance,
             .properties = step.properties},
            step.kind == Kind::add ? Deliveries::As::loose : Deliveries::As::one_stack);
        return {};
    }

    /// Such a step is refused before a billion entries are made only to be counted and undone.
    [[nodiscard]] bool is_absurd(const TradeStep& step, const BagState& to) const {
        const Count stacks = step.count / inventory_.catalog[step.item].stack_limit;
        if (stacks > 2 * max_slots - to.size()) return true;
        if (deliveries_.overflows(to.self)) return false;
        const auto draws_on_it = [&](const Turn& turn) {
            return turn.step->from == to.self &&
                   (!turn.step->takes() || turn.step->item == step.item);
        };
        return stacks > std::max(to.current_limits.slots, 1024) &&
               std::none_of(order_.begin() + static_cast<std::ptrdiff_t>(next_), order_.end(),
                            draws_on_it);
    }

    InventoryState& inventory_;
    Transaction& transaction_;
    const TradePlan& plan_;
    Causes& causes_;
    const StackChoice any_stack_{};
    Arranger arranger_{inventory_, transaction_};
    Deliveries deliveries_{inventory_, transaction_, plan_};
    std::pmr::vector<Turn> order_{&inventory_.pool};
    std::size_t next_ = 0;
    std::pmr::vector<Candidate> candidates_{&inventory_.pool};
    Count gathered_ = 0;
    std::pmr::set<std::pair<BagId, ItemId>> destinations_{&inventory_.pool};
    std::pmr::map<std::pair<BagId, ItemId>, Count> undelivered_{&inventory_.pool};
    bool is_short_ = false;
};

}  // namespace

Verdict run_trade(InventoryState& inventory, Transaction& transaction, const TradePlan& plan) {
    Causes causes;
    check_plan(inventory, plan, causes);
    if (causes.empty()) {
        StepRunner(inventory, transaction, plan, causes).run();
        const bool may_merge = std::ranges::none_of(plan.steps, [](const TradeStep& step) {
            return step.kind == TradeStep::Kind::split || step.kind == TradeStep::Kind::add_stack;
        });
        validate_trade(inventory, transaction, may_merge, causes);
    }
    return std::move(causes).verdict();
}

}  // namespace uikit::detail
