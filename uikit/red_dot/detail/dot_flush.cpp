// Recounting the dirty modules, and passing their changes up.

#include <uikit/core/assert.hpp>
#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/red_dot/detail/dot_graph.hpp>
#include <uikit/red_dot/detail/dot_history.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

// In a larger round, enough modules are siblings to repay gathering their changes at their parents.
constexpr std::size_t max_ungathered_modules = 256;
// A chain of dots that read each other takes a round for each, so only a cycle needs many more.
constexpr std::size_t spare_rounds = 32;

}  // namespace

DotTop DotGraph::top(Slot slot) const noexcept {
    if (value(slot) <= 0) return {};
    if (has(slot, is_module)) return {kind(slot), value(slot)};
    for (const auto& [shared_kind, by_slot] : kinds_) {
        if (by_slot[slot].value > 0) return {shared_kind, by_slot[slot].value};
    }
    return {DotKind::plain, value(slot)};
}

void DotGraph::mark(Slot slot, std::string_view cause) {
    if (history_ && !has(slot, off)) history_->park_for_recount(slot, cause, names_[slot]);
    mark(slot);
}

template <class F>
auto DotGraph::call_untracked(Slot slot, F function) {
    counting_ = slot;
    auditing_ = true;
    const ScopeExit done([this, outer = std::exchange(current_reading, nullptr)] {
        current_reading = outer;
        counting_ = none;
        auditing_ = false;
    });
    return function();
}

std::int64_t DotGraph::count_afresh(Slot slot) {
    return call_untracked(slot, [&]() -> std::int64_t {
        if (has(slot, conditional) && !extras_[slot].when()) return 0;
        return has(slot, is_module) ? clamp_count(counters_[slot]()) : 1;
    });
}

bool DotGraph::closed_afresh(Slot slot) {
    if (has(slot, off) || !has(slot, conditional) || !has(slot, queued)) return has(slot, closed);
    return call_untracked(slot, [&] { return !extras_[slot].when(); });
}

inline void DotGraph::change(Cell& cell, std::int64_t difference) {
    cell.value += difference;
    if ((cell.flags & observed) != 0) [[unlikely]] {
        observe_change(cell, difference);
    }
}

void DotGraph::observe_change(Cell& cell, std::int64_t difference) {
    const auto slot = static_cast<Slot>(&cell - cells_.data());
    if (has(slot, watched)) {
        to_notify_.push_back(slot);
        has_news_ = true;
    }
    if (has(slot, capped)) {
        recapping_.push_back(slot);
        settled_ = false;
    }
    cell.flags &= ~(watched | capped);
    if (has(slot, recorded)) {
        history_->record(slot, cell.value - difference, cell.value, top(slot).kind);
    }
    tell_followers(slot);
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

// Like `spread`, but of any kind, and the collections show nothing until `apply_deferred`.
void DotGraph::defer(WayUp way, DotKind kind, std::int64_t difference) {
    if (difference == 0) return;
    settled_ = false;
    const auto shares = std::find_if(kinds_.begin(), kinds_.end(),
                                     [&](const KindShares& other) { return other.kind == kind; });
    climb(way, [&](Slot collection) {
        if (!has(collection, is_collection)) return;  // it was removed
        if (!has(collection, deferring)) deferring_.push_back(collection);
        cells_[collection].flags |= deferring;
        deferred_[collection] += difference;
        if (shares != kinds_.end()) shares->by_slot[collection].deferred += difference;
        if (history_) history_->reach(collection, difference);
    });
}

// Recounts a stretch of `dirty_`, and calls `pass_on(way, difference)` for each plain change.
template <class F>
inline void DotGraph::recount(const Slot* next, const Slot* end, F pass_on) {
    constexpr std::uint32_t how =
        is_module | reads | off | conditional | forced | doubted | recorded;
    Reading* const reading = this;
    const ScopeExit done([&, outer = std::exchange(current_reading, reading)] {
        current_reading = outer;
        if (next != end) [[unlikely]] {
            recover(next, end);
        }
        counting_ = none;
    });
    for (; next != end; ++next) {
        const Slot slot = counting_ = *next;
        const WayUp way = ways_up_[slot];  // now, to be fetched while the module is counted
        Cell& cell = cells_[slot];
        std::int64_t count = 0;
        if ((cell.flags & how) == is_module) [[likely]] {
            count = clamp_count(counters_[slot]());
        } else if ((cell.flags & how) == (is_module | reads)) {
            begin_run(sources_[slot]);
            count = clamp_count(counters_[slot]());
            end_run();
        } else {
            count = evaluate(slot);
        }
        const std::int64_t difference = count - std::exchange(cell.value, count);
        cell.flags &= ~queued;
        if (difference == 0) continue;
        if ((cell.flags & (observed | kind_bits)) != 0) [[unlikely]] {
            if (pass_on_apart(slot, difference)) continue;
        }
        pass_on(way, difference);
    }
}

// Brings the derived values that a node read up to date. One that has changed marks the node.
bool DotGraph::doubt_is_confirmed(Slot slot) {
    const ScopeExit done([&] { set_flag(slot, doubted, false); });
    for (const ReadLink& link : sources_[slot]) {
        link.refresh();
        if (!has(slot, doubted)) return true;
    }
    return false;
}

// The general case of a recount. Returns the node's value, which for a collection stays as it is.
std::int64_t DotGraph::evaluate(Slot slot) {
    if (has(slot, recorded)) history_->resume_recount(slot, names_[slot]);
    if (has(slot, doubted) && !doubt_is_confirmed(slot)) return value(slot);

    std::int64_t count = 0;
    if (has(slot, has_function) && !has(slot, off)) {
        if (has(slot, reads)) begin_run(sources_[slot]);
        if (has(slot, conditional)) set_seal(slot, unmet, !extras_[slot].when());
        if (has(slot, is_module) && !has(slot, sealed)) count = clamp_count(counters_[slot]());
        end_run();
    }
    if (!has(slot, is_module)) return value(slot);
    return has(slot, forced) ? extras_[slot].forced : count;
}

// Returns whether it passed the change on. Only `defer` knows of kinds and of the history.
bool DotGraph::pass_on_apart(Slot module, std::int64_t difference) {
    const bool defers = has(module, kind_bits | recorded);
    if (defers) defer(ways_up_[module], kind(module), difference);
    observe_change(cells_[module], difference);
    return defers;
}

// A function threw. The round stays open, and that node is tried again in the next.
void DotGraph::recover(const Slot* failed, const Slot* end) {
    end_run();
    settled_ = false;
    if (round_end_ == 0) round_end_ = static_cast<std::size_t>(end - dirty_.data());
    next_ = static_cast<std::size_t>(failed - dirty_.data());
    enqueue(dirty_[next_++]);
    for (const Slot parent : gathering_) {
        defer(parent, DotKind::plain, std::exchange(gathered_[parent], 0));
    }
    gathering_.clear();
}

void DotGraph::update_in_rounds(std::size_t budget) {
    settled_ = false;
    if (history_) history_->begin_flush();
    rewire();
    for (std::size_t rounds = 1;; ++rounds) {
        if (round_end_ == 0) round_end_ = dirty_count_;
        const Slot* next = dirty_.data() + next_;
        const std::size_t left = round_end_ - next_;
        if (left > budget) {
            recount(next, next + budget, [this](WayUp way, std::int64_t difference) {
                defer(way, DotKind::plain, difference);
            });
            next_ += budget;
            return apply_deferred(false);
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
        if (dirty_count_ == 0 ||
            !UIKIT_EXPECT(rounds < followed_nodes_ + spare_rounds,
                          concat("RedDots::flush: ", in_quotes(names_[dirty_.front()]),
                                 " never settles: its function reads a dot that it changes"))) {
            break;
        }
    }
    settled_ = !history_;
}

void DotGraph::flush_now(DotGraph& graph, std::size_t budget) {
    if (graph.flushing_ || graph.counting()) [[unlikely]] {
        return graph.flush_later(budget);
    }
    // Most frames have a few changes, and nothing left over from an earlier one.
    const std::size_t dirty = graph.dirty_count_;
    if (graph.settled_ && dirty <= budget && dirty <= max_ungathered_modules) [[likely]] {
        graph.recount(graph.dirty_.data(), graph.dirty_.data() + dirty,
                      [&](WayUp way, std::int64_t difference) { graph.spread(way, difference); });
        if (graph.settled_) [[likely]] {
            graph.dirty_count_ = 0;
        } else {
            graph.next_ = graph.round_end_ = dirty;
            graph.update_in_rounds(budget - dirty);
        }
    } else {
        graph.update_in_rounds(budget);
    }
    if (graph.has_news_) [[unlikely]] {
        graph.notify_and_flush_again();
    }
}

void DotGraph::flush_later(std::size_t budget) {
    if (!UIKIT_EXPECT(!counting(), "RedDots::flush: a counting function may only read")) return;
    next_budget_ = flush_again_ ? std::max(next_budget_, budget) : budget;
    flush_again_ = true;
}

// Notes on each node where the last of the functions at or below it stands in the round.
void DotGraph::find_holds() {
    ++hold_;
    for (std::size_t end = round_end_; end > next_; --end) {
        const Slot slot = dirty_[end - 1];
        if (has(slot, has_function)) hold(slot, static_cast<std::uint32_t>(end));
    }
    holds_known_ = true;
}

// Keeps a node and all above it from showing a change before the round has come to `until`.
void DotGraph::hold(Slot slot, std::uint32_t until) {
    Slots& ways = gathering_;  // which is empty between recounts
    ways.push_back(slot);
    if (has(slot, any)) ways.push_back(extras_[slot].cap_way);
    while (!ways.empty()) {
        const WayUp way = ways.back();
        ways.pop_back();
        climb(way, [&](Slot above) {
            if (held_until(above) >= until) return;
            stamps(above).hold = hold_;
            stamps(above).held_until = until;
            if (has(above, any)) ways.push_back(extras_[above].cap_way);
        });
    }
}

// Shows what is deferred: to all collections, or to those that the round has finished with.
void DotGraph::apply_deferred(bool all) {
    rewire();  // for the conditions that have just turned
    if (!all && !holds_known_) find_holds();
    for (;;) {
        std::erase_if(deferring_, [&](Slot slot) {
            if (!all && held_until(slot) > next_) return false;
            show_deferred(slot);
            return true;
        });
        if (recapping_.empty()) return;
        recap();
    }
}

void DotGraph::show_deferred(Slot collection) {
    cells_[collection].flags &= ~deferring;
    const std::int64_t difference = std::exchange(deferred_[collection], 0);
    bool differs = difference != 0;
    for (KindShares& shares : kinds_) {
        KindShares::Share& share = shares.by_slot[collection];
        differs = differs || share.deferred != 0;
        share.value += std::exchange(share.deferred, 0);
    }
    if (differs) change(cells_[collection], difference);
    if (history_) history_->settle(collection);
}

// Has each `any` collection that changed send its new 0 or 1.
void DotGraph::recap() {
    for (const Slot slot : recapping_) {
        if (!has(slot, any)) continue;
        cells_[slot].flags |= capped;
        DotExtras& extras = extras_[slot];
        const DotTop lit = top(slot);
        const DotTop cap{lit.kind, lit ? 1 : 0};
        const DotTop old = std::exchange(extras.cap, cap);
        if (old == cap) continue;
        if (history_) history_->resume_last_change(slot);
        defer(extras.cap_way, old.kind, -old.count);
        defer(extras.cap_way, cap.kind, cap.count);
    }
    recapping_.clear();
}

}  // namespace uikit::detail
