#pragma once

#include <sim_bridge/inspector/detail/condition.hpp>
#include <sim_bridge/state/value.hpp>
#include <uikit/search/search_query.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

namespace sim_bridge::detail {

struct TableLayout {
    std::string path;
    /// Paths within a row.
    std::vector<std::string> columns{};
};

/// The maps, and the lists of records, that records lead to from `root`.
std::vector<TableLayout> find_tables(const Value& root);

/// The rows of a table that match a search, in order.
class EntityRows {
public:
    /// A condition on a row's fields, such as `health < 10`, or else text that a key or cell
    /// contains.
    void search(std::string_view query);
    /// By a column's path, or by the table's own order.
    void sort(std::optional<std::string> column, bool descending);

    /// Call it each frame before `shown`. `changed` says that the table has other bytes than at the
    /// last call. A search looks at a limited number of rows in each.
    void update(const TableLayout& layout, const Value& table, bool changed);
    [[nodiscard]] bool searching() const noexcept { return unsearched_ > 0; }

    struct Shown {
        const Part* row;
        double number;
        std::string_view text;
    };
    [[nodiscard]] std::span<const Shown> shown() const noexcept { return shown_; }

private:
    bool search_some(const TableLayout& layout);
    bool matches(const TableLayout& layout, const Part& row);
    void arrange();

    std::vector<Part> rows_;
    std::vector<Shown> shown_;
    std::optional<std::string> column_;
    bool descending_ = false;
    bool stale_ = true;

    uikit::SearchQuery query_;
    std::optional<Condition> condition_;
    std::unordered_set<std::uint64_t> matching_;  // by key, which outlasts a row's position
    std::size_t cursor_ = 0;
    std::size_t unsearched_ = 0;
    std::string text_;
};

}  // namespace sim_bridge::detail
