#include <uikit/red_dot/detail/dot_history.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <utility>

namespace uikit::detail {

void DotHistory::blame(std::string_view cause, std::string_view origin) noexcept {
    current_ = {ShortName(cause), ShortName(origin)};
    rewiring_ = false;
}

void DotHistory::park_for_recount(DotSlot slot) {
    std::optional<Cause>& parked = parked_.get(slot).recount;
    if (!parked) parked = current_;
}

void DotHistory::park_for_recount(DotSlot slot, std::string_view cause, std::string_view origin) {
    std::optional<Cause>& parked = parked_.get(slot).recount;
    if (!parked) parked = {ShortName(cause), ShortName(origin)};
}

void DotHistory::park_for_rewire(DotSlot slot) {
    parked_.get(slot).rewire = current_;
}

void DotHistory::resume_recount(DotSlot slot, std::string_view name) noexcept {
    blame("mark_dirty", name);
    if (Parked* parked = parked_.find(slot)) {
        current_ = std::exchange(parked->recount, std::nullopt).value_or(current_);
    }
}

void DotHistory::resume_rewire(DotSlot slot) noexcept {
    const Parked* parked = parked_.find(slot);
    current_ = parked != nullptr ? parked->rewire : Cause{ShortName("the wiring"), {}};
    rewiring_ = true;
}

void DotHistory::resume_last_change(DotSlot slot) noexcept {
    const Log* log = logs_.find(slot);
    if (log != nullptr && log->size > 0) current_ = log->entries.front().cause;
    rewiring_ = false;
}

void DotHistory::reach(DotSlot collection, std::int64_t difference) {
    Arrivals& arrivals = parked_.get(collection).arrivals;
    if (rewiring_) {
        arrivals.rewire = current_;
        arrivals.moved += difference;
    } else if (arrivals.changes++ == 0) {
        arrivals.first_change = current_;
    }
}

void DotHistory::settle(DotSlot collection) noexcept {
    if (Parked* parked = parked_.find(collection)) parked->arrivals = {};
}

void DotHistory::record(DotSlot slot, std::int64_t before, std::int64_t after, DotKind kind) {
    auto& [entries, size] = logs_.get(slot);
    Entry& newest = entries.front();
    if (size == 0 || newest.flush != flush_) {
        const DotKind kind_before = size > 0 ? newest.kind : DotKind::plain;
        size = std::min(size + 1, entries.size());
        std::shift_right(entries.begin(), entries.end(), 1);
        newest = {.flush = flush_, .before = before, .kind_before = kind_before, .cause = current_};
        if (const Parked* parked = parked_.find(slot)) {
            const auto& [first_change, changes, rewire, moved] = parked->arrivals;
            if (moved != 0 || changes > 0) newest.cause = moved != 0 ? rewire : first_change;
            newest.others = moved != 0 || changes == 0 ? changes : changes - 1;
        }
    }
    newest.after = after;
    newest.kind = kind;
    // A flush may take several passes, and what they undo again was never shown.
    if (newest.before == after && newest.kind_before == kind) {
        std::shift_left(entries.begin(), entries.end(), 1);
        --size;
    }
}

void DotHistory::forget(DotSlot slot) noexcept {
    parked_.take(slot);
    logs_.take(slot);
}

std::vector<DotChange> DotHistory::changes(DotSlot slot) const {
    std::vector<DotChange> found;
    const Log* log = logs_.find(slot);
    if (log == nullptr) return found;
    for (const Entry& entry : std::span(log->entries).first(log->size)) {
        found.push_back({entry.flush, entry.before, entry.after, entry.kind,
                         std::string(entry.cause.what.view()),
                         std::string(entry.cause.origin.view()), entry.others});
    }
    return found;
}

}  // namespace uikit::detail
