#include <uikit/list/paged_rows.hpp>

#include <uikit/core/message.hpp>
#include <uikit/list/detail/list_state.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory_resource>

namespace uikit::detail {

class Pager::State : public std::enable_shared_from_this<State> {
public:
    State(ListState& list, PagingOptions options)
        : list_(list),
          options_(std::move(options)),
          pages_(list.memory),
          list_rows_(list.count()),
          changes_(list.changed.subscribe([this](const RowChange& change) { follow(change); })),
          each_frame_(list.advanced.subscribe([this](double seconds) { advance(seconds); })) {
        if (!UIKIT_EXPECT(options_.request, "PagingOptions: request is required"))
            each_frame_.end();
        if (!UIKIT_EXPECT(options_.page_size >= 1 && options_.page_size <= max_rows,
                          concat("PagingOptions: page_size must be from 1 to 10^18, not ",
                                 options_.page_size))) {
            options_.page_size = PagingOptions{}.page_size;
        }
    }

    [[nodiscard]] std::pair<const void*, std::size_t> find(Index row) const noexcept {
        const Page* const page = page_of(row);
        const Index place = row % options_.page_size;
        if (page == nullptr || place >= page->count) return {};
        return {page->rows.get(), static_cast<std::size_t>(place)};
    }

    [[nodiscard]] PageStatus status(Index row) const noexcept {
        const Page* const page = page_of(row);
        if (page != nullptr && page->failures > 0) return PageStatus::failed;
        return page != nullptr && page->rows ? PageStatus::loaded : PageStatus::loading;
    }

    [[nodiscard]] bool busy() const {
        const RowRange needed = each_frame_.active() ? pages_needed() : RowRange{};
        for (Index number = needed.first; number < needed.end; ++number) {
            const auto page = pages_.find(number);
            if (page == pages_.end() || page->second.step != Step::done) return true;
        }
        return false;
    }

    bool receive(const PageRequest& request, std::shared_ptr<const void> rows, std::size_t count) {
        Page* const page = page_asked_by(request);
        if (page == nullptr || request.id <= page->answered) return false;
        page->rows = std::move(rows);
        page->count = std::min(static_cast<Index>(count), options_.page_size);
        page->answered = request.id;
        page->step = Step::done;
        page->failures = 0;
        refresh({request.first, request.first + options_.page_size});
        return true;
    }

    void fail(const PageRequest& request) {
        Page* const page = page_asked_by(request);
        if (page != nullptr && page->step == Step::asked && page->asked == request.id)
            give_up(request.first / options_.page_size, *page);
    }

    void reload(bool keep_rows) {
        forget_answers(keep_rows);
        if (!changes_.active()) return;
        list_.selection.clear();
        refresh({0, list_.count()});
    }

private:
    enum class Step { to_ask, asked, done };
    struct Page {
        std::shared_ptr<const void> rows;
        Index count = 0;
        Step step = Step::to_ask;
        double due = 0;  // to_ask: when it may be asked for; asked: when it times out
        std::uint64_t asked = 0;
        std::uint64_t answered = 0;
        int failures = 0;  // in a row
    };

    [[nodiscard]] const Page* page_of(Index row) const noexcept {
        const auto found = row >= 0 ? pages_.find(row / options_.page_size) : pages_.end();
        return found != pages_.end() ? &found->second : nullptr;
    }

    [[nodiscard]] Page* page_asked_by(const PageRequest& request) noexcept {
        if (request.id < first_current_id_ || request.id >= next_id_ ||
            request.first % options_.page_size != 0) {
            return nullptr;
        }
        const auto found = pages_.find(request.first / options_.page_size);
        return found != pages_.end() ? &found->second : nullptr;
    }

    [[nodiscard]] RowRange rows_in_view() const {
        list_.settle();
        return list_.rows_in_view();
    }

    /// Those of the rows in view, widened to a page and a row: two pages, if the view is shorter.
    [[nodiscard]] RowRange pages_needed() const {
        if (list_.count() == 0) return {0, 1};
        const RowRange shown = rows_in_view();
        if (shown.size() == 0) return {};
        const Index more = std::max(options_.page_size + 1 - shown.size(), Index{0});
        const Index first = std::max(shown.first - more / 2, Index{0});
        const Index last = std::min(shown.end + (more - more / 2), list_.count()) - 1;
        return {first / options_.page_size, last / options_.page_size + 1};
    }

    /// Whether the view has stayed near one place for long enough. Its first place counts as such.
    bool has_settled() {
        const RowRange shown = rows_in_view();
        if (shown.size() == 0) return true;
        const bool first_look = resting_row_ == no_row;
        if (first_look || std::abs(shown.first - resting_row_) > shown.size()) {
            resting_row_ = shown.first;
            settles_at_ =
                first_look && !list_.scroller.moving() ? now_ : now_ + options_.settle_seconds;
        }
        return !(now_ < settles_at_);
    }

    void advance(double seconds) {
        const auto alive = shared_from_this();  // `request` may destroy the rows, or the list
        if (seconds > 0) now_ += std::min(seconds, 3600.0);
        for (auto& [number, page] : pages_) {
            if (page.step == Step::asked && now_ >= page.due) give_up(number, page);
        }
        if (!has_settled()) return;

        const RowRange needed = pages_needed();
        for (Index number = needed.first; number < needed.end; ++number) pages_.try_emplace(number);
        forget_far_pages(needed);
        for (Index number = needed.first; number < needed.end; ++number) {
            if (alive.use_count() == 1 || !each_frame_.active()) return;
            Page& page = pages_[number];
            if (page.step != Step::to_ask || now_ < page.due) continue;
            page.step = Step::asked;
            page.due = now_ + options_.timeout_seconds;
            page.asked = next_id_++;
            options_.request({number * options_.page_size, options_.page_size, page.asked});
        }
    }

    void give_up(Index number, Page& page) {
        constexpr int most_doublings = 5;
        page.step = Step::to_ask;
        page.due = now_ + double{options_.retry_seconds} * (1 << page.failures);
        page.failures = std::min(page.failures + 1, most_doublings);
        refresh({number * options_.page_size, (number + 1) * options_.page_size});
    }

    void forget_far_pages(RowRange needed) {
        while (pages_.size() > options_.max_pages) {
            const Index before = needed.first - pages_.begin()->first;
            const Index after = pages_.rbegin()->first - (needed.end - 1);
            if (before <= 0 && after <= 0) return;
            pages_.erase(before >= after ? pages_.begin() : std::prev(pages_.end()));
        }
    }

    void forget_answers(bool keep_rows) {
        first_current_id_ = next_id_;
        if (!keep_rows) pages_.clear();
        for (auto& [number, page] : pages_) page = {std::move(page.rows), page.count};
    }

    void follow(const RowChange& change) {
        using Kind = RowChange::Kind;
        if (change.kind == Kind::refreshed) return;
        const Index before = list_rows_;
        if (change.kind == Kind::inserted) list_rows_ += change.count;
        if (change.kind == Kind::removed) list_rows_ -= change.count;
        if (change.kind == Kind::rearranged) list_rows_ = change.count;
        const bool at_end = (change.kind == Kind::inserted || change.kind == Kind::removed) &&
                            change.row == std::min(before, list_rows_);
        if (!at_end) return forget_answers(false);

        // A page that was the last may have more rows now.
        for (auto& [number, page] : pages_) {
            const Index rows =
                std::clamp(list_rows_ - number * options_.page_size, Index{0}, options_.page_size);
            if (change.kind == Kind::removed) page.count = std::min(page.count, rows);
            if (page.step == Step::done && page.count < rows) page = {page.rows, page.count};
        }
    }

    void refresh(RowRange rows) {
        if (!changes_.active() || rows.first >= list_.count()) return;
        list_.apply({RowChange::Kind::refreshed, rows.first,
                     std::min(rows.end, list_.count()) - rows.first});
    }

    ListState& list_;
    PagingOptions options_;
    std::pmr::map<Index, Page> pages_;  // by number
    Index list_rows_;
    double now_ = 0;
    Index resting_row_ = no_row;
    double settles_at_ = 0;
    std::uint64_t next_id_ = 1;
    std::uint64_t first_current_id_ = 1;
    Subscription changes_;
    Subscription each_frame_;
};

Pager::Pager(VirtualList& list, PagingOptions options)
    : state_(std::make_shared<State>(*list.state_, std::move(options))) {}

std::pair<const void*, std::size_t> Pager::find(Index row) const noexcept {
    return state_->find(row);
}

PageStatus Pager::status(Index row) const noexcept {
    return state_->status(row);
}

bool Pager::busy() const {
    return state_->busy();
}

bool Pager::receive(const PageRequest& request, std::shared_ptr<const void> page,
                    std::size_t rows) {
    return state_->receive(request, std::move(page), rows);
}

void Pager::fail(const PageRequest& request) {
    state_->fail(request);
}

void Pager::reload(bool keep_rows) {
    state_->reload(keep_rows);
}

}  // namespace uikit::detail
