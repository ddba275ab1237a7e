#pragma once

#include <sim_bridge/inspector/detail/condition.hpp>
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

    /// Call it each frame before `shown`. `changed` says that the table has other bytes than at the
    /// last call. A search looks at a limited number of rows in each.
    void update(const Namer& namer, const Value& table, bool changed);
    [[nodiscard]] bool searching() const noexcept { return unsearched_ > 0; }

    struct Shown {
        const Part* row;
        double number = 0;
        std::string text{};
    };
    [[nodiscard]] std::span<const Shown> shown() const noexcept { return shown_; }

private:
    enum class Match : std::uint8_t { by_name, by_cell, none };

    bool search_some(const Namer& namer);
    Match match(const Namer& namer, const Part& row);
    void arrange(const Namer& namer);

    std::vector<Part> rows_;
    std::vector<Shown> shown_;
    Order order_;
    bool stale_ = true;

    uikit::SearchQuery query_;
    std::optional<Condition> condition_;
    std::unordered_map<std::uint64_t, Match> matches_;  // by key, which outlasts a row's position
    std::size_t cursor_ = 0;
    std::size_t unsearched_ = 0;
    std::string text_;
};

}  // namespace sim_bridge::detail
