#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/rows.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

// Threads: use paged rows only on the thread that owns their list. A request is a plain value,
// which any thread may hold.

namespace uikit {

class VirtualList;

/// One page to fetch. Hand it back with its answer, to `receive` or `fail`.
struct PageRequest {
    Index first = 0;       ///< The page's first row, a multiple of the page size.
    Index count = 0;       ///< The page size. The last page's answer may be shorter.
    std::uint64_t id = 0;  ///< Larger for each request, so that an old answer never wins.
};

struct PagingOptions {
    /// Starts fetching a page. It is required, runs in `VirtualList::advance`, and may answer at
    /// once.
    Callback<void(const PageRequest&)> request{};
    Index page_size = 50;
    /// Beyond this many pages, those farthest from the view are forgotten. None in view ever is.
    std::size_t max_pages = 16;
    /// Nothing is asked for until the list has stayed this long within a screenful of one place.
    float settle_seconds = 0.15F;
    /// A request with no answer counts as failed after this long. Its answer is still welcome.
    float timeout_seconds = 10;
    /// A page that failed is asked for again after this long, if it is still needed. The wait
    /// doubles with each failure, up to 32 times.
    float retry_seconds = 1;
};

/// Why a row of `PagedRows` can be drawn, or cannot.
enum class PageStatus {
    loading,  ///< Its page has been asked for, or will be.
    loaded,   ///< Its page has arrived.
    failed,   ///< The last request for its page failed.
};

namespace detail {

/// `PagedRows` without the type of its rows.
class Pager {
public:
    Pager(VirtualList& list, PagingOptions options);
    Pager(Pager&&) noexcept = default;
    Pager& operator=(Pager&&) noexcept = default;

    /// The page that holds `row` and the row's place in it, or null.
    [[nodiscard]] std::pair<const void*, std::size_t> find(Index row) const noexcept;
    [[nodiscard]] PageStatus status(Index row) const noexcept;
    [[nodiscard]] bool busy() const;
    bool receive(const PageRequest& request, std::shared_ptr<const void> page, std::size_t rows);
    void fail(const PageRequest& request);
    void reload(bool keep_rows);

private:
    class State;
    std::shared_ptr<State> state_;
};

}  // namespace detail

/// The rows of a list that live on a server, such as a leaderboard. It asks for the pages around
/// the view once scrolling settles, and forgets far ones, so its memory does not grow with the
/// list.
///
/// The list's count is yours to set. While it is 0 the first page is asked for, whose answer can
/// bring the count. Inserting or removing rows anywhere but at the end forgets every page.
template <class Row>
class PagedRows {
public:
    /// Either may be moved or destroyed first.
    PagedRows(VirtualList& list, PagingOptions options) : pager_(list, std::move(options)) {}

    /// The row, or null until its page arrives. Valid until the next call that changes this object
    /// or advances the list.
    [[nodiscard]] const Row* find(Index row) const noexcept {
        const auto [page, place] = pager_.find(row);
        return page != nullptr ? &(*static_cast<const std::vector<Row>*>(page))[place] : nullptr;
    }
    [[nodiscard]] PageStatus status(Index row) const noexcept { return pager_.status(row); }
    /// Whether a page that the view needs has yet to arrive, so the list should go on advancing.
    [[nodiscard]] bool busy() const { return pager_.busy(); }

    /// Stores a page and refreshes its rows. Returns false, and changes nothing, for an answer that
    /// is repeated, is older than the one held, was asked for before a `reload` or `clear`, or
    /// whose page was forgotten meanwhile.
    bool receive(const PageRequest& request, std::vector<Row> rows) {
        const std::size_t count = rows.size();
        return pager_.receive(request, std::make_shared<std::vector<Row>>(std::move(rows)), count);
    }
    /// Reports that a request failed. One that was answered or asked again meanwhile is ignored.
    void fail(const PageRequest& request) { pager_.fail(request); }

    /// Asks for the pages again, and shows the old rows until they arrive. A row may then show
    /// another item, so the selection is cleared.
    void reload() { pager_.reload(true); }
    /// As `reload`, and forgets the old rows at once: for another leaderboard in the same list.
    void clear() { pager_.reload(false); }

private:
    detail::Pager pager_;
};

}  // namespace uikit
