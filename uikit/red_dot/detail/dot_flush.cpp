#include <uikit/core/assert.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/red_dot/detail/dot_graph.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

constexpr int max_chained_flushes = 32;
// In a larger round, enough modules are siblings to repay gathering their changes at their parents.
constexpr std::size_t max_ungathered_modules = 256;

std::int64_t clamp_count(std::int64_t count) {
    if (count >= 0 && count <= DotGraph::max_count) [[likely]] {
        return count;
    }
    return count < 0 ? 0 : DotGraph::max_count;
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
        to_notify_.push_back(slot);
    } else {
        cells_[slot].flags |= watched;
    }
    return signal;
}

template <class F>
inline void DotGraph::climb(WayUp way, F visit) const {
    for (const WayUp* ways = ways_up_.data(); way < first_fork; way = ways[way]) visit(way);
    if (way == none) return;
    for (const Slot collection : forks_[way - first_fork]) visit(collection);
}

inline void DotGraph::change(Cell& cell, std::int64_t difference) {
    cell.value += difference;
    if ((cell.flags & watched) != 0) [[unlikely]] {
        queue_notification(cell);
    }
}

void DotGraph::queue_notification(Cell& cell) {
    to_notify_.push_back(static_cast<Slot>(&cell - cells_.data()));
    cell.flags &= ~watched;
}

void DotGraph::reset() {
    for (int bit = 0; std::cmp_less(bit, switch_count()); ++bit) set_switch(bit, true);
    for (Slot slot = 0; slot < slot_count(); ++slot) {
        nodes_[slot].deferred = 0;
        if (value(slot) != 0) change(cells_[slot], -value(slot));
        if (has(slot, pushed)) push(slot, 0);
        if (has(slot, is_module)) mark(slot);
    }
}

inline void DotGraph::spread(WayUp way, std::int64_t difference) {
    climb(way, [&, cells = cells_.data()](Slot above) { change(cells[above], difference); });
}

// Like `spread`, but siblings' changes wait at their parent, to climb together.
inline void DotGraph::gather(WayUp way, std::int64_t difference) {
    if (way >= first_fork) return spread(way, difference);
    std::int64_t& gathered = gathered_[way];
    if (gathered == 0) [[unlikely]] {
        gathering_.push_back(way);  // twice is harmless
    }
    gathered += difference;
}

// Like `spread`, but the collections show nothing until `apply_deferred`.
void DotGraph::defer(WayUp way, std::int64_t difference) {
    if (difference == 0) return;
    climb(way, [&](Slot collection) {
        if (!has(collection, deferring)) deferring_.push_back(collection);
        cells_[collection].flags |= deferring;
        nodes_[collection].deferred += difference;
    });
}

// Recounts a stretch of `dirty_`, and calls `pass_on(way, difference)` for each change.
template <class F>
inline void DotGraph::recount(const Slot* next, const Slot* end, F pass_on) {
    counting_ = true;
    const ScopeExit done([&] {
        counting_ = false;
        if (next != end) [[unlikely]] {
            recover(next);
        }
    });
    for (; next != end; ++next) {
        const Slot slot = *next;
        const WayUp way = ways_up_[slot];  // now, to be fetched while the module is counted
        Cell& cell = cells_[slot];
        std::int64_t difference = 0;
        if ((cell.flags & (is_module | off)) == is_module) [[likely]] {
            difference = clamp_count(counters_[slot]()) - cell.value;
        } else if ((cell.flags & is_module) != 0) {
            difference = -cell.value;
        }
        cell.flags &= ~queued;
        if (difference == 0) continue;
        change(cell, difference);
        pass_on(way, difference);
    }
}

// A counting function threw. The round stays open, and that module is tried again in the next.
void DotGraph::recover(const Slot* failed) {
    settled_ = false;
    if (round_end_ == 0) round_end_ = dirty_count_;
    next_ = static_cast<std::size_t>(failed - dirty_.data());
    enqueue(dirty_[next_++]);
    for (const Slot parent : gathering_) defer(parent, std::exchange(gathered_[parent], 0));
    gathering_.clear();
}

void DotGraph::update_in_rounds(std::size_t budget) {
    settled_ = false;
    if (!stale_.empty()) rewire();
    do {
        if (round_end_ == 0) round_end_ = dirty_count_;
        const Slot* next = dirty_.data() + next_;
        const std::size_t left = round_end_ - next_;
        if (left > budget) {
            recount(next, next + budget,
                    [this](WayUp way, std::int64_t difference) { defer(way, difference); });
            next_ += budget;
            apply_deferred(false);
            return;
        }
        budget -= left;
        recount(next, next + left,
                [this](WayUp way, std::int64_t difference) { gather(way, difference); });
        for (const Slot parent : gathering_) spread(parent, std::exchange(gathered_[parent], 0));
        gathering_.clear();
        std::shift_left(dirty_.data(), dirty_.data() + dirty_count_,
                        static_cast<std::ptrdiff_t>(round_end_));
        dirty_count_ -= round_end_;
        next_ = round_end_ = 0;
        holds_known_ = false;
        apply_deferred(true);
    } while (dirty_count_ > 0);
    settled_ = true;
}

void DotGraph::flush(std::size_t budget) {
    if (flushing_ || counting_) [[unlikely]] {
        return flush_later(budget);
    }
    // Most frames have a few changes, and nothing left over from an earlier one.
    if (settled_ && dirty_count_ <= budget && dirty_count_ <= max_ungathered_modules) [[likely]] {
        recount(dirty_.data(), dirty_.data() + dirty_count_,
                [this](WayUp way, std::int64_t difference) { spread(way, difference); });
        dirty_count_ = 0;
    } else {
        update_in_rounds(budget);
    }
    if (!to_notify_.empty() || !removed_hooks_.empty()) [[unlikely]] {
        notify_and_flush_again();
    }
}

void DotGraph::flush_later(std::size_t budget) {
    if (!UIKIT_EXPECT(!counting_, "RedDots::flush: a counting function may only read")) return;
    next_budget_ = flush_again_ ? std::max(next_budget_, budget) : budget;
    flush_again_ = true;
}

void DotGraph::notify_and_flush_again() {
    const Subscription alive = watch_lifetime();  // a watcher may destroy the graph
    flushing_ = true;
    const ScopeExit done([&] {
        if (alive.active()) flushing_ = flush_again_ = false;
    });
    notify(alive);
    for (int chained = 1; alive.active() && std::exchange(flush_again_, false); ++chained) {
        if (!UIKIT_EXPECT(chained < max_chained_flushes,
                          "RedDots::flush: runaway recursion: a listener keeps changing a module "
                          "and flushing again")) {
            return;
        }
        update_in_rounds(next_budget_);
        notify(alive);
    }
}

// Notes on each collection where the last of its modules stands in the round.
void DotGraph::find_holds() {
    ++hold_;
    for (std::size_t end = round_end_; end > next_; --end) {
        const Slot slot = dirty_[end - 1];
        if (!has(slot, is_module)) continue;
        climb(ways_up_[slot], [&](Slot collection) {
            Node& node = nodes_[collection];
            if (std::exchange(node.hold, hold_) != hold_) {
                node.held_until = static_cast<std::uint32_t>(end);
            }
        });
    }
    holds_known_ = true;
}

// Shows what is deferred: to all collections, or to those that the round has finished with.
void DotGraph::apply_deferred(bool all) {
    if (!all && !holds_known_) find_holds();
    std::erase_if(deferring_, [&](Slot slot) {
        Node& node = nodes_[slot];
        if (!all && node.hold == hold_ && node.held_until > next_) return false;
        cells_[slot].flags &= ~deferring;
        change(cells_[slot], std::exchange(node.deferred, 0));
        return true;
    });
}

// Each watcher remembers what it last heard, so a notification too many does no harm.
void DotGraph::notify(const Subscription& alive) {
    std::size_t removed = removed_hooks_.size();  // those that watchers add wait for the next flush
    std::size_t notified = 0;
    const ScopeExit done([&] {
        if (!alive.active()) return;
        to_notify_.erase(to_notify_.begin(),
                         to_notify_.begin() + static_cast<std::ptrdiff_t>(notified));
    });
    // A node counts as notified only afterwards, so a watcher that throws costs the others nothing.
    for (; alive.active() && notified < to_notify_.size(); ++notified) {
        const Slot slot = to_notify_[notified];
        Hooks* hooks = nodes_[slot].hooks;
        if (hooks == nullptr || hooks->watchers.listener_count() == 0) continue;
        cells_[slot].flags |= watched;
        hooks->watchers.publish(value(slot));
    }
    while (alive.active() && removed > 0) {
        const std::size_t last = --removed;
        Hooks* hooks = removed_hooks_[last];
        hooks->watchers.publish(0);
        if (!alive.active()) return;
        removed_hooks_.erase(removed_hooks_.begin() + static_cast<std::ptrdiff_t>(last));
        std::pmr::polymorphic_allocator<>(memory_).delete_object(hooks);
    }
}

}  // namespace uikit::detail
