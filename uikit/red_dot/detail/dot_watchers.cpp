// What reads the graph, and what the graph reads.

#include <uikit/core/assert.hpp>
#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/red_dot/detail/dot_graph.hpp>
#include <uikit/red_dot/detail/dot_history.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace uikit::detail {
namespace {

constexpr int max_chained_flushes = 32;

}  // namespace

Reading::Function DotGraph::running() {
    while (sources_.size() <= counting_) append_tightly(sources_, ReadLinks(memory_));
    cells_[counting_].flags |= reads;
    return {*this, counting_, sources_[counting_]};
}

const Tracked* DotGraph::notice(std::span<const ReaderEntry> functions, SourceChange change,
                                const Tracked& origin) noexcept {
    if (change == SourceChange::changed && !counting() && !history_) [[likely]] {
        for (const ReaderEntry& entry : functions) mark(entry.function);
    } else {
        for (const ReaderEntry& entry : functions) notice(entry.function, change, origin);
    }
    return nullptr;
}

void DotGraph::notice(Slot slot, SourceChange change, const Tracked& origin) noexcept {
    if (has(slot, recorded) && !has(slot, off) && !(slot == counting_ && has(slot, queued))) {
        history_->park_for_recount(slot, origin.name().empty() ? "unnamed data" : origin.name(),
                                   names_[slot]);
    }
    if (counting()) settled_ = false;
    if (change != SourceChange::suspected) {
        mark(slot);
    } else if (!has(slot, queued | off)) {
        enqueue(slot);
        cells_[slot].flags |= doubted;
    }
}

std::vector<std::string_view> DotGraph::sources(Slot slot) const {
    std::vector<std::string_view> found;
    if (!has(slot, reads)) return found;
    for (const ReadLink& link : sources_[slot]) {
        if (link.source() != nullptr) found.push_back(link.source()->name());
    }
    return found;
}

void DotGraph::follow(Slot slot) {
    if (slot == none) return wiring_.read();
    std::optional<Tracked>& followers = hooks(slot).followers;
    if (!followers) {
        followers.emplace(std::string(names_[slot]), memory_);
        ++followed_nodes_;
    }
    followers->read();
    cells_[slot].flags |= followed;
}

void DotGraph::tell_followers(Slot slot) noexcept {
    if (!has(slot, followed)) return;
    cells_[slot].flags &= ~followed;
    if (const std::optional<Tracked>& followers = hooks_[slot].followers) followers->changed();
}

std::int64_t DotGraph::note_read(Slot slot) {
    track(slot);
    cells_[slot].flags &= ~never_read;
    // Halfway through a flush, a collection may have lost a value that it has yet to gain. The
    // function that reads it then runs again.
    return std::max<std::int64_t>(value(slot), 0);
}

DotTop DotGraph::read_top(Slot slot) {
    track(slot);
    cells_[slot].flags |= drawn;
    return top(slot);
}

Signal<DotState>& DotGraph::watchers(Slot slot, DotState known) {
    Signal<DotState>& signal = hooks(slot).watchers;
    if (state(slot) != known) {
        to_notify_.push_back(slot);
        has_news_ = true;
    } else {
        cells_[slot].flags |= watched;
    }
    return signal;
}

LateName& DotGraph::late_name(std::string_view name) {
    auto entry = late_names_.find(name);
    if (entry == late_names_.end()) entry = late_names_.emplace(name, memory_).first;
    if (const Slot slot = names_.find(name); slot != none) hooks(slot).name = &*entry;
    queue_notification(*entry);
    return entry->second;
}

bool DotGraph::await(std::string_view name, bool awaited) {
    const auto entry = late_names_.find(name);
    if (awaited == (entry != late_names_.end() && entry->second.awaited)) return true;
    if (awaited && awaited_names_ == max_awaited_names) return false;
    late_name(name).awaited = awaited;
    awaited_names_ = awaited ? awaited_names_ + 1 : awaited_names_ - 1;
    return true;
}

DotGraph::Slot DotGraph::look_for(std::string_view name) {
    const Slot slot = names_.find(name);
    if (slot != none) return slot;
    track(none);
    if (!name.empty()) await(name);
    return none;
}

void DotGraph::bind_late_name(Slot slot) {
    const std::string_view name = names_[slot];
    if (late_names_.empty() || !late_names_.contains(name)) return;
    await(name, false);
    std::optional<std::int64_t>& count = late_name(name).pushed;
    if (count && has(slot, pushed)) return push(slot, *count);
    if (std::exchange(count, std::nullopt)) {
        UIKIT_MISTAKE(concat("RedDots::set: a count was pushed to ", in_quotes(name),
                             ", but that is no module without a counting function"));
    }
}

void DotGraph::queue_notification(LateNames::value_type& name) {
    if (!name.second.queued) names_to_notify_.push_back(&name);
    name.second.queued = has_news_ = true;
}

void DotGraph::notify_and_flush_again() {
    const Subscription alive = watch_lifetime();  // a watcher may destroy the graph
    flushing_ = true;
    const ScopeExit done([&] {
        if (!alive.active()) return;
        flushing_ = flush_again_ = false;
        has_news_ = !to_notify_.empty() || !names_to_notify_.empty() || !removed_hooks_.empty();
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
        DotHooks* hooks = hooks_.find(slot);
        if (hooks == nullptr || !hooks->has_watchers()) continue;
        cells_[slot].flags |= watched;
        if (hooks->name != nullptr) queue_notification(*hooks->name);
        hooks->watchers.publish(state(slot));
    }
    while (alive.active() && removed > 0) {
        const auto last = static_cast<std::ptrdiff_t>(--removed);
        removed_hooks_[removed]->watchers.publish({});
        if (!alive.active()) return;
        const auto ended = std::move(removed_hooks_[removed]);
        removed_hooks_.erase(removed_hooks_.begin() + last);
    }
    if (alive.active()) notify_late_names(alive);
}

void DotGraph::notify_late_names(const Subscription& alive) {
    const std::size_t end = names_to_notify_.size();
    std::size_t notified = 0;
    const ScopeExit done([&] {
        if (!alive.active()) return;
        names_to_notify_.erase(names_to_notify_.begin(),
                               names_to_notify_.begin() + static_cast<std::ptrdiff_t>(notified));
    });
    for (; notified < end; ++notified) {
        auto& [name, late] = *names_to_notify_[notified];
        const Slot slot = names_.find(name);
        if (slot != none) cells_[slot].flags |= watched;
        late.queued = false;
        late.watchers.publish(state(slot));
        if (!alive.active()) return;
    }

    // Names that nothing needs any more go together, once they could be half of all.
    if (names_to_notify_.size() > end || late_names_.size() < 2 * late_names_at_sweep_ + 16) return;
    std::erase_if(late_names_, [this](const LateNames::value_type& entry) {
        const auto& [name, late] = entry;
        if (late.watchers.listener_count() > 0 || late.pushed || late.awaited) return false;
        if (const Slot slot = names_.find(name); slot != none) hooks_[slot].name = nullptr;
        return true;
    });
    late_names_at_sweep_ = late_names_.size();
}

}  // namespace uikit::detail
