#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <algorithm>
#include <utility>

// How a view works through what is out of date, in one call or over several frames.

namespace uikit::detail {
namespace {

constexpr std::size_t steps_to_place = 128;
/// Above this many items, a rebuild's last step takes a millisecond or more.
constexpr std::size_t items_for_a_long_last_step = 131'072;

}  // namespace

void ViewState::run(Pace pace) {
    if (pace == Pace::report && busy_) return;
    if (pace != Pace::report) steps_unasked_ = 0;
    const Callback<bool()>& has_time = items_.options.has_time;
    const bool may_stop = has_time && pace != Pace::finish;
    bool threw = true;
    const ScopeExit after_a_throw([&] {
        // A sort that was interrupted has lost some of its items.
        if (threw && reordering_.active()) start_reordering({});
    });

    std::reverse(pending_.begin(), pending_.end());  // to take them in the order given
    for (bool is_first = true; has_work(); is_first = false) {
        if (may_stop && steps_unasked_ >= steps_in_slice) {
            if (!has_time()) break;
            steps_unasked_ = 0;
        }
        std::optional<std::size_t> steps = work();
        if (!steps) {
            // A long last step gets a frame of its own.
            const bool is_due = pace == Pace::frame && is_first && last_step_is_due_;
            last_step_is_due_ = pace == Pace::frame;
            if (may_stop && !is_due && items_.size() > items_for_a_long_last_step) break;
            end_rebuild();
            steps = items_.size() / 4;
        }
        steps_unasked_ += *steps;
        steps_done_ += *steps;
    }
    threw = false;
    busy_ = has_work();
    catching_up_ = catching_up_ && busy_;
    note_progress();
    if (!busy_ && std::exchange(growth_untold_, false)) {
        to_lists.publish({.kind = Event::grew_at_start});
        to_lists.publish({.kind = Event::grew_at_end});
    }
}

bool ViewState::has_work() const noexcept {
    return rebuilding_ || unlisted_ || !pending_.empty() || !unchecked_.empty() || all_unchecked_ ||
           wants_refilter_ || has_garbage_;
}

std::optional<std::size_t> ViewState::work() {
    if (old_keys_) {
        if (!old_keys_->discard_some()) old_keys_.reset();
        return steps_in_slice / 4;
    }
    if (!rebuilding_ && !unlisted_) {
        if (!unchecked_.empty()) {
            check_gap(all_.find(unchecked_.back()));
            unchecked_.pop_back();
            return steps_to_place / 4;
        }
        // Placing an item can mark others, without end if the comparator contradicts itself.
        if (!pending_.empty() && !too_many_to_place(pending_.size(), placed_)) {
            place(pending_.back());
            placed_ = pending_.empty() ? 0 : placed_ + 1;
            return steps_to_place;
        }
        if (pending_.empty() && !all_unchecked_ && !wants_refilter_) {
            has_garbage_ = reordering_.release_some();
            return has_garbage_ ? items_.size() / 16 : 0;
        }
    }
    begin_rebuild();
    if (reordering_.working()) return reordering_.work();
    if (items_.left_to_sift() > 0) return items_.sift();
    const std::size_t rows = reordering_.has_new_order() ? reordering_.new_size()
                                                         : static_cast<std::size_t>(all_.size());
    const std::size_t to_fill = reordering_.has_new_order() ? reordering_.size_to_fill() : 0;
    // Not for the items that came since, or one in each frame would put the last step off for ever.
    if ((to_fill > 0 && all_.grow_for(to_fill, rebuilt_slots_)) ||
        shown_.grow_for(rows, rebuilt_slots_))
        return std::min(items_.size() / 16, steps_in_slice);
    return std::nullopt;
}

void ViewState::begin_rebuild() {
    if (std::exchange(rebuilding_, true)) return;
    rebuilt_slots_ = items_.size();
    if (unlisted_ || !pending_.empty() || !unchecked_.empty() || all_unchecked_)
        start_reordering({});
    if (std::exchange(wants_refilter_, false)) {
        items_.start_filter();
        items_.start_search_again();
    }
}

void ViewState::start_reordering(Reordering::Needs needs) {
    if (wants_all_read_) mark_all_edited();
    rebuilt_slots_ = items_.size();
    only_checking_ = !needs.full_sort && !unlisted_ && pending_.empty() &&
                     (only_checking_ || !reordering_.active());
    edits_untold_ = edits_untold_ || !pending_.empty();
    // Other items may have been placed on the wrong side of these, even if they sort as before.
    for (const Item item : pending_) items_.flags(item).unplaced = items_.flags(item).exists;
    for (const Item item : unchecked_) items_.flags(item).unchecked = true;
    needs.check_moved = std::exchange(all_unchecked_, false);
    needs.all_edited = std::exchange(all_edited_, false);
    reordering_.start(needs);
    pending_.clear();
    unchecked_.clear();
    unlisted_ = false;
    placed_ = 0;
}

void ViewState::end_rebuild() {
    rebuilding_ = last_step_is_due_ = false;
    has_garbage_ = has_garbage_ || reordering_.active();
    if (std::exchange(must_rearrange_, false) || reordering_.has_new_order() ||
        !items_.stale.empty()) {
        show_new_order();
    } else {
        if (reordering_.active()) reordering_.end(all_, false);
        show_passing();
    }
    catching_up_ = busy_;
    if (!wants_all_read_ && std::exchange(unlisted_, false)) list_pending();
}

void ViewState::show_new_order() {
    to_lists.publish({.kind = Event::rearranging});
    if (!reordering_.has_new_order() && !items_.stale.empty()) all_.keep(items_.stale, false);
    forget_stale(left());
    if (reordering_.active()) {
        // Between two frames the host may have edited an item that it has yet to report, and a sort
        // that saw both of its values may have misplaced any other.
        const bool doubtful = busy_ && items_.sorting.less && reordering_.has_new_order();
        if (doubtful && (!only_checking_ || !unchecked_.empty())) all_unchecked_ = true;
        if (doubtful) unchecked_.clear();
        reordering_.end(all_, doubtful && all_unchecked_);
        to_lists.publish({.kind = Event::any_arrived});
    }
    items_.find_passing(passing_);
    show_all_passing();
    announce({.kind = RowChange::Kind::rearranged, .count = count()});
}

void ViewState::show_passing() {
    items_.find_passing(passing_);
    const auto rows = static_cast<std::size_t>(count());
    // If only rows are lost, as when the player types on, the others need no look at `all_`.
    std::size_t staying = 0;
    if (passing_.size() == rows || (passing_.size() < rows && count() < all_.size() / 2)) {
        shown_.each({0, count()}, [&](std::span<const Item> items) {
            for (const Item item : items) staying += passing_.contains(item) ? 1U : 0U;
        });
    }
    const bool only_loses = staying == passing_.size() || count() == all_.size();
    if (only_loses && staying == rows) return;

    to_lists.publish({.kind = Event::rearranging});
    if (only_loses) {
        shown_.keep(passing_, true);
    } else {
        show_all_passing();
    }
    announce({.kind = RowChange::Kind::rearranged, .count = count()});
}

void ViewState::show_all_passing() {
    if (!items_.options.filter && !items_.searching()) return shown_.assign(all_);
    shown_.assign(all_, passing_);
}

void ViewState::list_pending() {
    for (Item item = 0; item < items_.size() && !unlisted_; ++item) {
        if (items_.flags(item).pending) note_pending(item);
    }
}

void ViewState::note_progress() noexcept {
    if (!busy_) {
        steps_done_ = 0;
        progress_ = 0;
        return;
    }
    const std::size_t steps_left = reordering_.steps_left() + 2 * items_.left_to_sift() +
                                   steps_to_place * pending_.size() + items_.size() / 4 + 1;
    const auto done = static_cast<float>(steps_done_);
    progress_ = std::clamp(done / (done + static_cast<float>(steps_left)), progress_, 0.99F);
}

}  // namespace uikit::detail
