#pragma once

#include <sim_bridge/inspector/detail/condition.hpp>
#include <sim_bridge/state/rows.hpp>
#include <sim_bridge/state/value.hpp>
#include <uikit/search/search_query.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace sim_bridge::detail {

struct TableLayout {
    std::string path;
    /// Paths within a row.
    std::vector<std::string> columns{};
};

/// The maps, and the lists of records, that records lead to from `root`.
std::vector<TableLayout> find_tables(const Value& root);
/// The table to show first: that of the first entity, or else the largest. There is at least one.
std::size_t main_table(const Namer& namer, std::span<const TableLayout> tables);

/// The rows of a table that match a search, in order.
class EntityRows {
public:
    /// A condition on a row's fields, such as `health < 10`, or else text that a name or cell
    /// contains. Rows whose own name contains it come first.
    void search(std::string_view query);
    [[nodiscard]] const std::optional<Condition>& condition() const noexcept { return condition_; }

    struct Order {
        enum class By { position, name, column };

        By by = By::position;
        std::string column{};
        bool descending = false;
    };
    void sort(Order order);

    /// Call it each frame before the rows are read. `changed` says that the table has other bytes
    /// than at the last call. What needs a row's words, a search or a sort by text, looks at a
    /// limited number of rows in each. Returns what that cost a `WorkBudget`.
    std::size_t update(const Namer& namer, const Value& table, bool changed);
    /// Has every row's words looked at again.
    void reread() noexcept { unread_ = SIZE_MAX; }
    [[nodiscard]] bool searching() const noexcept { return unread_ > 0; }

    /// The rows that are shown.
    [[nodiscard]] std::size_t size() const noexcept { return shown_.size(); }
    [[nodiscard]] Part operator[](std::size_t place) const { return rows_[shown_[place].row]; }
    /// Where the row is shown that is this value.
    [[nodiscard]] std::optional<std::size_t> place_of(const Value& row) const;

private:
    enum class Match : std::uint8_t { by_name, by_cell, none };

    /// What was made of a row's words.
    struct Reading {
        Match match = Match::none;
        std::string sort_text{};
        std::uint32_t rank = 0;  ///< Of `sort_text` among all, from 1.
        std::uint32_t round = 0;
    };
    struct Shown {
        double number = 0;
        std::uint32_t rank = 0;
        std::uint32_t row = 0;
    };

    bool read_some(const Namer& namer, std::size_t count);
    bool read(const Namer& namer, const Part& row);
    Match match(const Namer& namer, const Part& row);
    void rank_texts();
    void arrange(const Namer& namer);

    Rows rows_;
    std::vector<Shown> shown_;
    Order order_;
    bool stale_ = true;

    uikit::SearchQuery query_;
    std::optional<Condition> condition_;
    std::unordered_map<std::uint64_t, Reading> readings_;  // by key, which outlasts a position
    bool ranks_are_stale_ = false;
    std::size_t cursor_ = 0;
    std::uint32_t round_ = 0;  // how often the cursor has come to the end
    std::size_t unread_ = 0;
    std::string text_;
};

}  // namespace sim_bridge::detail
