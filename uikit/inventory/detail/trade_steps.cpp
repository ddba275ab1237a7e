#include <uikit/inventory/detail/trade_steps.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace uikit::detail {
namespace {

bool can_be_saved(const Properties& properties) {
    return std::all_of(properties.begin(), properties.end(), [](const Properties::Property& each) {
        const auto* number = std::get_if<double>(&each.value);
        return number == nullptr || std::isfinite(*number);
    });
}

class StepRunner {
public:
    StepRunner(InventoryState& inventory, Transaction& transaction,
               std::span<const TradeStep> steps, bool marks)
        : inventory_(inventory),
          transaction_(transaction),
          steps_(steps),
          order_(&inventory.pool),
          marks_(marks) {
        order_.reserve(steps.size());
        for (const TradeStep& step : steps) order_.push_back({&step, step.count});
    }

    TradeResult run() {
        for (const TradeStep& step : steps_) {
            if (auto valid = validate(step); !valid) return valid;
        }
        for (; next_ < order_.size(); ++next_) {
            while (shortfall() > 0) {
                if (!cancel_opposite_move() && !bring_supply_forward()) return shortage();
            }
            if (auto done = perform(current()); !done) return done;
        }
        return {};
    }

private:
    using Kind = TradeStep::Kind;
    using Reason = Refusal::Reason;

    struct Turn {
        const TradeStep* step;
        Count count;  // the step's, less what an opposite move has cancelled
        bool reordered = false;
    };

    [[nodiscard]] const TradeStep& current() const { return *order_[next_].step; }
    [[nodiscard]] const BagState& bag(BagId id) const { return *inventory_.find(id); }
    [[nodiscard]] Count limit_of(ItemId item) const { return inventory_.catalog[item].stack_limit; }
    [[nodiscard]] bool marks(const BagState& to) const { return marks_ && to.options->marks_new; }

    static bool takes(const TradeStep& step) {
        return step.kind == Kind::remove || step.kind == Kind::move;
    }
    static bool adds(const TradeStep& step) {
        return step.kind == Kind::add || step.kind == Kind::add_entry;
    }
    static bool brings(const TradeStep& step, BagId to, ItemId item) {
        return (adds(step) || step.kind == Kind::move) && step.to == to && step.item == item;
    }

    [[nodiscard]] TradeResult validate(const TradeStep& step) const {
        const Kind kind = step.kind;
        const BagId blamed = step.from ? step.from : step.to;
        if (kind == Kind::overflow) return inventory_.refusal(Reason::overflow, blamed, step.item);
        const bool moves = kind == Kind::move || kind == Kind::move_all;
        const bool has_from = moves || takes(step) || kind == Kind::clear || kind == Kind::tidy;
        const bool has_to = moves || adds(step) || kind == Kind::move_entry || kind == Kind::place;
        if (has_from && !inventory_.find(step.from))
            return invalid(translatable("no such bag"), step.from);
        if (has_to && !inventory_.find(step.to))
            return invalid(translatable("no such bag"), step.to);
        if ((adds(step) || takes(step)) && !inventory_.catalog.contains(step.item)) {
            return invalid(translatable("no such item"), blamed);
        }
        if (step.properties && !can_be_saved(*step.properties)) {
            return invalid("a property's number must be finite, to be saved", blamed);
        }
        if (step.count < 1 || (kind == Kind::add_entry && step.count > limit_of(step.item))) {
            return inventory_.refusal(Reason::bad_amount, blamed, step.item, step.count);
        }
        return {};
    }

    [[nodiscard]] Count shortfall() const {
        const TradeStep& step = current();
        return takes(step) ? order_[next_].count - bag(step.from).count(step.item) : 0;
    }

    /// Paying 120 and getting 100 back needs only 20.
    bool cancel_opposite_move() {
        const TradeStep& taking = current();
        if (taking.kind != Kind::move || taking.from == taking.to) return false;
        for (std::size_t index = next_ + 1; index < order_.size(); ++index) {
            Turn& back = order_[index];
            if (back.count == 0 || back.step->from != taking.to ||
                !brings(*back.step, taking.from, taking.item))
                continue;
            const Count part = std::min(shortfall(), back.count);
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

    /// Counts in the neighbouring steps: a recipe that lists a plank five times needs five.
    [[nodiscard]] Refusal shortage() const {
        const TradeStep& taking = current();
        const auto same = [&](const TradeStep& step) {
            return takes(step) && step.from == taking.from && step.item == taking.item;
        };
        Count taken = 0;
        Count to_take = 0;
        for (std::size_t index = 0; index < order_.size(); ++index) {
            const TradeStep& step = *order_[index].step;
            Count& sum = index < next_ ? taken : to_take;
            if (same(step)) sum = capped_sum(sum, order_[index].count);
            if (index > next_ && brings(step, taking.from, taking.item)) break;
        }
        return inventory_.refusal(Reason::not_enough, taking.from, taking.item,
                                  capped_sum(taken, to_take),
                                  capped_sum(taken, bag(taking.from).count(taking.item)));
    }

    TradeResult perform(const TradeStep& step) {
        switch (step.kind) {
            case Kind::add:
            case Kind::add_entry: return add(step, bag(step.to));
            case Kind::remove:
            case Kind::move: take(step); break;
            case Kind::move_all: move_all(bag(step.from), bag(step.to)); break;
            case Kind::clear: transaction_.clear(bag(step.from)); break;
            case Kind::tidy: tidy(bag(step.from)); break;
            default: return perform_on_entry(step);
        }
        return {};
    }

    TradeResult perform_on_entry(const TradeStep& step) {
        const bool has_other = step.kind == Kind::merge || step.kind == Kind::swap;
        const Entry* entry = inventory_.find(step.entry);
        const Entry* other = inventory_.find(step.other);
        if (entry == nullptr || (has_other && other == nullptr)) {
            return invalid(translatable("the item is no longer there"));
        }
        const Count count = step.count == unlimited ? entry->count : step.count;
        if (count > entry->count) {
            return inventory_.refusal(Reason::not_enough, entry->bag, entry->item, count,
                                      entry->count);
        }
        switch (step.kind) {
            case Kind::remove_entry: transaction_.set_count(*entry, entry->count - count); break;
            case Kind::move_entry: transfer(*entry, count, bag(step.to)); break;
            case Kind::place: return place(*entry, count, bag(step.to), step.slot);
            case Kind::split:
                if (count == entry->count) {
                    return inventory_.refusal(Reason::bad_amount, entry->bag, entry->item, count);
                }
                put(*entry, count, entry->bag, bag(entry->bag).slots.first_free());
                break;
            case Kind::merge: return merge(*entry, count, *other);
            case Kind::swap: swap(*entry, *other); break;
            default: return set_properties(*entry, step.properties);
        }
        return {};
    }

    TradeResult add(const TradeStep& step, const BagState& to) {
        if (const Count room = unlimited - inventory_.total(step.item); step.count > room) {
            return inventory_.refusal(Reason::overflow, to.self, step.item, step.count, room);
        }
        if (step.kind == Kind::add_entry) {
            transaction_.create({.item = step.item,
                                 .count = step.count,
                                 .bag = to.self,
                                 .slot = to.slots.first_free(),
                                 .is_new = marks(to),
                                 .properties = step.properties});
            return {};
        }
        // Refused before a billion entries are made only to be counted and undone.
        const Count stacks = step.count / limit_of(step.item);
        if (stacks > 2 * max_slots - to.size() ||
            (stacks > std::max(to.current_limits.slots, 1024) &&
             !is_drawn_on_later(to.self, step.item))) {
            return inventory_.refusal(
                to.accepts(step.item) ? Reason::no_space : Reason::wrong_category, to.self,
                step.item, step.count, to.room_for(step.item));
        }
        transaction_.add_to_stacks(to, step.item, step.count, marks(to));
        return {};
    }

    [[nodiscard]] bool is_drawn_on_later(BagId from, ItemId item) const {
        return std::any_of(order_.begin() + static_cast<std::ptrdiff_t>(next_), order_.end(),
                           [&](const Turn& turn) {
                               return turn.step->from == from &&
                                      (!takes(*turn.step) || turn.step->item == item);
                           });
    }

    void take(const TradeStep& step) {
        if (step.from == step.to) return;
        for (Count left = order_[next_].count; left > 0;) {
            const Entry& entry = *bag(step.from).find(step.item);
            const Count part = std::min(left, entry.count);
            left -= part;
            if (step.kind == Kind::move) {
                transfer(entry, part, bag(step.to));
            } else {
                transaction_.set_count(entry, entry.count - part);
            }
        }
    }

    void move_all(const BagState& from, const BagState& to) {
        for (Slot slot = 0; slot < from.extent(); ++slot) {
            if (const Entry* entry = from.at(slot)) transfer(*entry, entry->count, to);
        }
    }

    /// An entry that arrives whole, with no stack to top up, keeps its id.
    void transfer(Entry entry, Count count, const BagState& to) {
        if (entry.bag == to.self) return;
        const bool whole = count == entry.count && count <= limit_of(entry.item) &&
                           to.stack_to_top_up(entry.item) == nullptr;
        if (whole || entry.properties) {
            entry.is_new = marks(to);
            put(entry, count, to.self, to.slots.first_free());
        } else {
            transaction_.set_count(entry, entry.count - count);
            transaction_.add_to_stacks(to, entry.item, count, marks(to));
        }
    }

    /// Moves some or all of an entry to a free slot.
    void put(Entry entry, Count count, BagId to, Slot slot) {
        const bool whole = count == entry.count;
        if (!whole) transaction_.set_count(*inventory_.find(entry.id), entry.count - count);
        entry.count = count;
        entry.bag = to;
        entry.slot = slot;
        entry.is_new = entry.is_new && bag(to).options->marks_new;
        if (whole) {
            transaction_.update(std::move(entry));
        } else {
            transaction_.create(std::move(entry));
        }
    }

    TradeResult place(const Entry& entry, Count count, const BagState& to, Slot slot) {
        if (slot < 0 || slot >= to.current_limits.slots) {
            return invalid(translatable("the bag has no such slot"), to.self);
        }
        const Entry* other = to.at(slot);
        if (other == nullptr) {
            put(entry, count, to.self, slot);
        } else if (other == &entry) {
            return {};
        } else if (stack_together(entry, *other) && other->count < limit_of(entry.item)) {
            return merge(entry, count, *other);
        } else if (count == entry.count) {
            swap(entry, *other);
        } else {
            return inventory_.refusal(Reason::no_space, to.self, entry.item, count);
        }
        return {};
    }

    TradeResult merge(const Entry& entry, Count count, const Entry& into) {
        if (&entry == &into || !stack_together(entry, into)) {
            return invalid(translatable("these do not stack together"), into.bag);
        }
        const Count part = std::min(count, limit_of(into.item) - into.count);
        if (part <= 0) return inventory_.refusal(Reason::no_space, into.bag, into.item, count);
        const bool is_new = entry.is_new && bag(into.bag).options->marks_new;
        transaction_.set_count(entry, entry.count - part);
        transaction_.top_up(into, part, is_new);
        return {};
    }

    // NOLINTNEXTLINE(performance-unnecessary-value-param): the originals are about to change
    void swap(const Entry a, const Entry b) {
        if (a.id == b.id) return;
        transaction_.erase(b);
        put(a, a.count, b.bag, b.slot);
        put(b, b.count, a.bag, a.slot);
    }

    TradeResult set_properties(Entry entry, std::shared_ptr<const Properties> properties) {
        if (entry.count != 1) {
            return invalid(translatable("only a single item can have properties: split one off"),
                           entry.bag);
        }
        entry.properties = std::move(properties);
        transaction_.update(std::move(entry));
        return {};
    }

    void tidy(const BagState& messy) {
        std::pmr::vector<Entry> entries(&inventory_.pool);
        entries.reserve(static_cast<std::size_t>(messy.size()));
        for (const Entry& entry : messy) entries.push_back(entry);
        const auto rank = [&](const Entry& entry) {
            return std::tuple(inventory_.catalog.category_of(entry.item), entry.item.index,
                              entry.properties != nullptr, -entry.count, entry.slot);
        };
        std::sort(entries.begin(), entries.end(),
                  [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); });

        transaction_.clear(messy);
        for (Entry& entry : entries) {
            const Entry* last = messy.at(messy.extent() - 1);
            if (last && stack_together(*last, entry) && last->count < limit_of(entry.item)) {
                const Count part = std::min(entry.count, limit_of(entry.item) - last->count);
                entry.count -= part;
                transaction_.add_to_stacks(messy, entry.item, part, entry.is_new);
            }
            entry.slot = messy.extent();
            transaction_.update(std::move(entry));
        }
    }

    InventoryState& inventory_;
    Transaction& transaction_;
    std::span<const TradeStep> steps_;
    std::pmr::vector<Turn> order_;
    std::size_t next_ = 0;
    bool marks_;
};

}  // namespace

TradeResult run_steps(InventoryState& inventory, Transaction& transaction,
                      std::span<const TradeStep> steps, bool marks) {
    return StepRunner(inventory, transaction, steps, marks).run();
}

}  // namespace uikit::detail
