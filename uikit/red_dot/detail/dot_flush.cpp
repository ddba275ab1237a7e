#include <uikit/core/assert.hpp>
#include <uikit/core/detail/scope_exit.hpp>
#include <uikit/red_dot/detail/dot_graph.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

constexpr int max_chained_flushes = 32;
// In a larger round, enough modules are siblings to repay gathering their changes at the hubs.
constexpr std::size_t most_modules_alone = 256;

std::int64_t clamp_count(std::int64_t count) {
    return std::clamp<std::int64_t>(count, 0, DotGraph::max_count);
}

}  // namespace

void DotGraph::push(Slot module, std::int64_t value) {
    counters_[module] = [value] { return value; };
    mark(module);
}

std::int64_t DotGraph::count(Slot module) const {
    const ScopeExit done([this, before = std::exchange(counting_, true)] { counting_ = before; });
    return clamp_count(counters_[module]());
}

Signal<std::int64_t>& DotGraph::watchers(Slot slot, std::int64_t known) {
    Signal<std::int64_t>& signal = hooks(slot).watchers;
    if (value(slot) != known) {
        notices_.push_back(slot);
    } else {
        cells_[slot].flags |= wants_notice;
    }
    return signal;
}

inline void DotGraph::change(Slot slot, std::int64_t difference) {
    Cell& cell = cells_[slot];
    cell.value += difference;
    if ((cell.flags & wants_notice) != 0) [[unlikely]] {
        notice(slot);
    }
}

void DotGraph::notice(Slot slot) {
    notices_.push_back(slot);
    cells_[slot].flags &= ~wants_notice;
}

// Gives a dirty module its new value, and returns the difference.
inline std::int64_t DotGraph::recount(Slot slot) {
    Cell& cell = cells_[slot];
    std::int64_t difference = 0;
    if ((cell.flags & (is_module | off)) == is_module) [[likely]] {
        difference = clamp_count(counters_[slot]()) - cell.value;
    } else if ((cell.flags & is_module) != 0) {
        difference = -cell.value;
    }
    cell.flags &= ~queued;
    if (difference != 0) change(slot, difference);
    return difference;
}

// Recounts the round up to `end`, and calls `pass_on(hub, difference)` for each change.
template <class F>
void DotGraph::recount_until(std::size_t end, F pass_on) {
    std::size_t next = next_;
    counting_ = true;
    const ScopeExit done([&] {
        counting_ = false;
        next_ = next;
        if (next < end) [[unlikely]] {
            recover();
        }
    });
    for (; next < end; ++next) {
        const Slot slot = dirty_[next];
        const Slot hub = hub_of(slot);
        if (const std::int64_t difference = recount(slot)) pass_on(hub, difference);
    }
}

// A counting function threw. It is tried again after the others.
void DotGraph::recover() {
    dirty_.push_back(dirty_[next_++]);
    for (const Slot hub : gathering_) owe(hub, std::exchange(hubs_[hub].gathered, 0));
    gathering_.clear();
}

inline void DotGraph::finish_round() {
    const auto spread = [this](Slot hub, std::int64_t difference) {
        for (const Slot collection : hubs_[hub].reach) change(collection, difference);
    };
    if (round_end_ - next_ <= most_modules_alone) {
        recount_until(round_end_, spread);
    } else {
        recount_until(round_end_, [this](Slot hub, std::int64_t difference) {
            std::int64_t& gathered = hubs_[hub].gathered;
            if (gathered == 0) gathering_.push_back(hub);  // twice is harmless
            gathered += difference;
        });
        for (const Slot hub : gathering_) spread(hub, std::exchange(hubs_[hub].gathered, 0));
        gathering_.clear();
    }
    dirty_.erase(dirty_.begin(), dirty_.begin() + static_cast<std::ptrdiff_t>(round_end_));
    next_ = round_end_ = 0;
    holds_known_ = false;
}

inline void DotGraph::update(std::size_t budget) {
    if (!stale_.empty()) rewire();
    do {
        if (round_end_ == 0) round_end_ = dirty_.size();
        const std::size_t left = round_end_ - next_;
        if (left > budget) {
            recount_until(next_ + budget,
                          [this](Slot hub, std::int64_t difference) { owe(hub, difference); });
            pay(false);
            return;
        }
        budget -= left;
        finish_round();
        if (!owing_.empty()) pay(true);
    } while (!dirty_.empty());
}

void DotGraph::flush(std::size_t budget) {
    if (flushing_ || counting_) [[unlikely]] {
        if (UIKIT_EXPECT(!counting_, "RedDots::flush: a counting function may only read")) {
            next_budget_ = flush_again_ ? std::max(next_budget_, budget) : budget;
            flush_again_ = true;
        }
        return;
    }
    update(budget);
    if (notices_.empty() && farewells_.empty()) return;

    flushing_ = true;
    const ScopeExit done([this] { flushing_ = flush_again_ = false; });
    notify();
    for (int chained = 1; std::exchange(flush_again_, false); ++chained) {
        if (!UIKIT_EXPECT(chained < max_chained_flushes,
                          "RedDots::flush: runaway recursion: a listener keeps changing a module "
                          "and flushing again")) {
            return;
        }
        update(next_budget_);
        notify();
    }
}

void DotGraph::owe(Slot hub, std::int64_t difference) {
    if (difference == 0) return;
    for (const Slot collection : hubs_[hub].reach) {
        if (!has(collection, owing)) owing_.push_back(collection);
        cells_[collection].flags |= owing;
        nodes_[collection].owed += difference;
    }
}

// Notes on each collection where the last of its modules stands in the round.
void DotGraph::find_holds() {
    ++hold_;
    for (std::size_t end = round_end_; end > next_; --end) {
        const Slot slot = dirty_[end - 1];
        if (!has(slot, is_module)) continue;
        for (const Slot collection : hubs_[hub_of(slot)].reach) {
            Node& node = nodes_[collection];
            if (std::exchange(node.hold, hold_) != hold_) {
                node.held_until = static_cast<std::uint32_t>(end);
            }
        }
    }
    holds_known_ = true;
}

// Shows what is owed: to all collections, or to those that the round has finished with.
void DotGraph::pay(bool all) {
    if (!all && !holds_known_) find_holds();
    std::erase_if(owing_, [&](Slot slot) {
        Node& node = nodes_[slot];
        if (!all && node.hold == hold_ && node.held_until > next_) return false;
        cells_[slot].flags &= ~owing;
        change(slot, std::exchange(node.owed, 0));
        return true;
    });
}

// Each watcher remembers what it last heard, so a notice too many does no harm.
void DotGraph::notify() {
    std::size_t leaving = farewells_.size();  // those that watchers add wait for the next flush
    std::size_t told = 0;
    const ScopeExit done([&] {
        notices_.erase(notices_.begin(), notices_.begin() + static_cast<std::ptrdiff_t>(told));
    });
    // A notice counts as told only afterwards, so a watcher that throws costs the others nothing.
    for (; told < notices_.size(); ++told) {
        const Slot slot = notices_[told];
        Hooks* hooks = nodes_[slot].hooks;
        if (hooks == nullptr || hooks->watchers.listener_count() == 0) continue;
        cells_[slot].flags |= wants_notice;
        hooks->watchers.publish(value(slot));
    }
    while (leaving > 0) {
        const std::size_t last = --leaving;
        Hooks* hooks = farewells_[last];
        hooks->watchers.publish(0);
        farewells_.erase(farewells_.begin() + static_cast<std::ptrdiff_t>(last));
        std::pmr::polymorphic_allocator<>(memory_).delete_object(hooks);
    }
}

}  // namespace uikit::detail
