#include <uikit/list/recycler.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/list_state.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace uikit {

class Recycler::State {
public:
    State(detail::ListState& list, RecyclerOptions options)
        : list_(list),
          host_(std::move(options)),
          cells_(list.memory),
          by_key_(list.memory),
          rows_(list.memory),
          link_(list.changed.subscribe([this](const RowChange& change) { follow(change); })),
          edits_(list.edited.subscribe([this](std::optional<RowKey> key) { expire(key); })) {}

    void update() {
        if (!UIKIT_EXPECT(!updating_, "Recycler::update: called from one of its own functions") ||
            !UIKIT_EXPECT(host_.bind, "RecyclerOptions: bind is required")) {
            return;
        }
        updating_ = true;
        const detail::ScopeExit done([this] { updating_ = false; });

        // Measuring can bring more rows into view, and the host can change the rows as it binds.
        for (int round = 1;; ++round) {
            match_cells();
            const bool resized = bind_cells();
            if ((!resized && !rows_are_stale()) || round == most_rounds) break;
        }
        if (rows_are_stale()) return;
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            if (cells_[cell].wanted || !std::exchange(cells_[cell].shown, false)) continue;
            cells_[cell].bound = false;  // its item may change while nobody is looking
            if (host_.hide) host_.hide(cell);
        }
        for (const Row& row : rows_) {
            if (rows_are_stale()) return;
            Cell& cell = cells_[row.cell];
            if (cell.shown && cell.placed && looks_the_same(*cell.placed, row.placement)) continue;
            cell.shown = true;
            cell.placed.reset();  // so that a `place` that throws is tried again
            if (host_.place) host_.place(row.cell, row.placement);
            cell.placed = row.placement;
        }
    }

    [[nodiscard]] std::optional<std::size_t> cell_of(Ticket ticket) const noexcept {
        if (!ticket || ticket.index >= cells_.size()) return {};
        const Cell& cell = cells_[ticket.index];
        if (!cell.bound || cell.binding != ticket.generation) return {};
        return ticket.index;
    }

    [[nodiscard]] Index row_of(std::size_t cell) const noexcept {
        const bool in_use = link_.active() && cell < cells_.size() && cells_[cell].wanted;
        return in_use ? cells_[cell].row : no_row;
    }

private:
    static constexpr std::size_t no_cell = ~std::size_t{0};
    static constexpr int most_rounds = 100;  // for sizes or rows that never settle

    struct Cell {
        int type = 0;
        RowKey key = 0;
        Index row = no_row;  // unknown between a rearrangement and the next update
        std::uint32_t binding = 0;
        bool bound = false;  // to the current content of `key`
        bool wanted = false;
        bool shown = false;
        std::optional<Placement> placed{};
    };
    struct Row {
        Placement placement;
        RowKey key;
        int type;
        std::size_t cell;
    };

    static bool looks_the_same(Placement before, const Placement& now) {
        before.row = now.row;
        before.key = now.key;
        return before == now;
    }

    /// Whether one of the host's functions has changed or destroyed the list since `match_cells`.
    [[nodiscard]] bool rows_are_stale() const {
        return rows_moved_ || (!link_.active() && !rows_.empty());
    }

    /// Unbinds the cells of one item, or else of all.
    void expire(std::optional<RowKey> key) {
        for (Cell& cell : cells_) cell.bound = cell.bound && key && cell.key != *key;
    }

    void follow(const RowChange& change) {
        using Kind = RowChange::Kind;
        if (change.kind != Kind::refreshed) {
            rows_moved_ = true;
            for (Cell& cell : cells_) {
                cell.row = change.follow(cell.row);
                // If its key comes back, that is a new row with content of its own.
                if (change.kind == Kind::removed && cell.row == no_row) cell.bound = false;
            }
        } else if (change.count > 1024) {
            expire(std::nullopt);
        } else {
            for (Index i = 0; i < change.count; ++i) expire(list_.key(change.row + i));
        }
    }

    /// Gives each row the cell that last held its item, if there is one.
    void match_cells() {
        rows_.clear();
        rows_moved_ = false;
        by_key_.clear();
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            cells_[cell].wanted = false;
            by_key_.emplace_back(cells_[cell].key, cell);
        }
        if (!link_.active()) return;
        std::sort(by_key_.begin(), by_key_.end());

        list_.lay_out();
        for (const Placement& placement : list_.placements) {
            rows_.push_back({placement, 0, 0, no_cell});
        }
        for (Row& row : rows_) {
            const bool leaving = row.placement.row == no_row;
            row.key = leaving ? row.placement.key : list_.key(row.placement.row);
            row.type = host_.type_of && !leaving ? host_.type_of(row.placement.row) : 0;
            // A short loop shows an item more than once, so several cells may hold it.
            auto held = std::lower_bound(by_key_.begin(), by_key_.end(),
                                         std::pair{row.key, std::size_t{0}});
            for (; held != by_key_.end() && held->first == row.key; ++held) {
                if (leaving && !cells_[held->second].shown) continue;
                if (leaving) row.type = cells_[held->second].type;
                if (claim(held->second, row)) break;
            }
        }
        // A leaving row has no item to bind, so it is shown only in the cell that it had.
        std::erase_if(rows_, [](const Row& row) {
            return row.placement.row == no_row && row.cell == no_cell;
        });
    }

    /// Returns whether a measurement changed the layout.
    bool bind_cells() {
        bool resized = false;
        for (Row& row : rows_) {
            if (row.placement.row == no_row) continue;
            if (row.cell == no_cell) find_spare(row);
            if (rows_are_stale()) return resized;
            const bool fresh = !cells_[row.cell].bound || cells_[row.cell].key != row.key;
            if (fresh) bind(row);
            if (rows_are_stale()) return resized;
            resized |= measure(row, fresh);
            if (rows_are_stale()) return resized;
        }
        if (!resized && link_.active()) breadth_ = list_.geometry.breadth;
        return resized;
    }

    /// Returns whether the row's size changed.
    bool measure(const Row& row, bool fresh) {
        const detail::Geometry& geometry = list_.geometry;
        const Index index = row.placement.row;
        if (!host_.measure || !geometry.options.measured) return false;
        if (!fresh && breadth_ == geometry.breadth && geometry.sizes.find(index) != 0) return false;
        const float size = host_.measure(row.cell);
        if (rows_are_stale() ||
            !UIKIT_EXPECT(size <= detail::Geometry::largest_size,
                          detail::concat("RecyclerOptions::measure: the size of row ", index,
                                         " is NaN or above 10^7"))) {
            return false;
        }
        const bool resized = std::max(size, 1.0F) != geometry.size(index);
        list_.measure(index, size);
        return resized;
    }

    bool claim(std::size_t cell, Row& row) {
        if (cells_[cell].wanted || cells_[cell].type != row.type) return false;
        cells_[cell].wanted = true;
        cells_[cell].row = row.placement.row;
        row.cell = cell;
        return true;
    }

    void find_spare(Row& row) {
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            if (claim(cell, row)) return;
        }
        if (host_.create) host_.create(cells_.size(), row.type);
        cells_.push_back({.type = row.type});
        by_key_.reserve(cells_.capacity());
        claim(cells_.size() - 1, row);
    }

    void bind(const Row& row) {
        Cell& cell = cells_[row.cell];
        cell.key = row.key;
        cell.binding = std::max(cell.binding + 1, 1U);
        cell.bound = true;  // already, for an icon that arrives at once
        bool done = false;
        const detail::ScopeExit unless_thrown([&] { cell.bound = cell.bound && done; });
        host_.bind(row.cell, row.placement.row,
                   {static_cast<std::uint32_t>(row.cell), cell.binding});
        done = true;
    }

    detail::ListState& list_;
    RecyclerOptions host_;
    std::pmr::vector<Cell> cells_;
    std::pmr::vector<std::pair<RowKey, std::size_t>> by_key_;
    std::pmr::vector<Row> rows_;
    Subscription link_;
    Subscription edits_;
    double breadth_ = 0;  // that the cells in use were measured at
    bool updating_ = false;
    bool rows_moved_ = false;
};

Recycler::Recycler(VirtualList& list, RecyclerOptions options)
    : state_(std::make_unique<State>(*list.state_, std::move(options))) {}

Recycler::Recycler(Recycler&&) noexcept = default;
Recycler& Recycler::operator=(Recycler&&) noexcept = default;
Recycler::~Recycler() = default;

void Recycler::update() {
    state_->update();
}

std::optional<std::size_t> Recycler::cell_of(Ticket ticket) const noexcept {
    return state_->cell_of(ticket);
}

Index Recycler::row_of(std::size_t cell) const noexcept {
    return state_->row_of(cell);
}

}  // namespace uikit
