#pragma once

#include <uikit/core/result.hpp>
#include <uikit/tables/detail/index_iterator.hpp>
#include <uikit/tables/schema.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace uikit::tables {

namespace detail {
struct TableData;
struct Value;
}  // namespace detail

/// A day of the Gregorian calendar and a time on it, in no particular zone.
struct Date {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;

    /// `2024-03-15`, or `2024-03-15T08:30:00` when it is not midnight.
    [[nodiscard]] std::string to_string() const;
    friend constexpr auto operator<=>(const Date&, const Date&) = default;
};

class Row;

/// A checked value, or one item of a list. Like `Row`, a view that is valid while its table lives.
///
/// Asking for another type than the cell holds is a mistake. An empty cell gives 0, false or "":
/// where that matters, ask `empty()`, or make the column required or give it a default.
class Cell {
public:
    [[nodiscard]] bool empty() const noexcept;
    /// What the cell holds, which varies in a `Type::any` column. A reference gives the type of its
    /// key. An empty cell, a list and nested JSON give `Type::any`.
    [[nodiscard]] Type type() const noexcept;

    [[nodiscard]] std::int64_t integer() const;
    /// Of a number or an integer.
    [[nodiscard]] double number() const;
    /// A number or an integer times ten to the `places`, for code that must not round: 1.25 at 4
    /// places is 12500. Nothing if that is not whole or does not fit. Exact to 15 digits.
    [[nodiscard]] std::optional<std::int64_t> scaled(int places) const;
    [[nodiscard]] bool boolean() const;
    /// Of text or an enumeration.
    [[nodiscard]] std::string_view text() const;
    /// An enumeration's position in `Column::values`.
    [[nodiscard]] std::size_t choice() const;
    [[nodiscard]] Date date() const;
    /// The row that a reference points at; no row if the cell is empty. The target must have been
    /// loaded by the same call.
    [[nodiscard]] Row target() const;

    /// The items of a list. Any other cell has none.
    [[nodiscard]] std::size_t size() const noexcept;
    [[nodiscard]] Cell operator[](std::size_t item) const;
    [[nodiscard]] detail::IndexIterator<Cell> begin() const noexcept { return {*this, 0}; }
    [[nodiscard]] detail::IndexIterator<Cell> end() const noexcept { return {*this, size()}; }

    /// Any cell as text: `12`, `true`, `2024-03-15`, `[1,2]`.
    [[nodiscard]] std::string to_string() const;
    /// Where the cell was written, for the game's own checks.
    [[nodiscard]] Place place() const;

private:
    friend class Row;
    Cell(const detail::TableData* table, const detail::Value* value, std::size_t row,
         std::size_t column) noexcept
        : table_(table), value_(value), row_(row), column_(column) {}

    const detail::TableData* table_;
    const detail::Value* value_;
    std::size_t row_;
    std::size_t column_;
};

/// One row of a table, or no row, which converts to false and must not be read.
class Row {
public:
    Row() = default;
    explicit operator bool() const noexcept { return table_ != nullptr; }

    /// The position in its table, from 0. It shifts as designers add rows: files store keys.
    [[nodiscard]] std::size_t index() const noexcept { return index_; }
    /// By position in the schema, in constant time.
    [[nodiscard]] Cell operator[](std::size_t column) const;
    /// By `Column::name`, which is searched for. An unknown name is a mistake that aborts.
    [[nodiscard]] Cell operator[](std::string_view column) const;
    [[nodiscard]] Place place() const;
    /// The row as a JSON object on one line.
    [[nodiscard]] std::string to_json() const;

    friend bool operator==(const Row&, const Row&) = default;

private:
    friend class Cell;
    friend class Rows;
    friend class Table;
    Row(const detail::TableData* table, std::size_t index) noexcept
        : table_(table), index_(index) {}

    const detail::TableData* table_ = nullptr;
    std::size_t index_ = 0;
};

/// Some rows of a table, in the file's order.
class Rows {
public:
    Rows() = default;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] Row operator[](std::size_t position) const;
    [[nodiscard]] detail::IndexIterator<Rows> begin() const noexcept { return {*this, 0}; }
    [[nodiscard]] detail::IndexIterator<Rows> end() const noexcept { return {*this, size_}; }

private:
    friend class Table;
    Rows(const detail::TableData* table, const std::uint32_t* chosen, std::size_t size) noexcept
        : table_(table), chosen_(chosen), size_(size) {}

    const detail::TableData* table_ = nullptr;
    const std::uint32_t* chosen_ = nullptr;  // null for all of them
    std::size_t size_ = 0;
};

/// Rows that have passed their schema. Immutable: copies share the data, and any thread may read.
class Table : public Rows {
public:
    /// The schema as applied: with the types of a `##type` row, and the columns that were kept.
    [[nodiscard]] const Schema& schema() const noexcept;
    /// The position of the column with this `Column::name`.
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const noexcept;

    /// The row with this key, or no row, in constant time. The schema must have a key.
    [[nodiscard]] Row find(std::string_view key) const;
    [[nodiscard]] Row find(std::int64_t key) const;
    /// The rows whose reference `column` points at `target`, each once, from an index.
    [[nodiscard]] Rows referring_to(Row target, std::string_view column) const;

    /// A JSON array with a row on each line, which loads again under the same schema.
    [[nodiscard]] std::string to_json() const;

private:
    friend struct detail::TableData;
    explicit Table(std::shared_ptr<const detail::TableData> data) noexcept;

    std::shared_ptr<const detail::TableData> data_;
};

/// Tables that were loaded together, with every reference between them checked. Any one of them
/// keeps all alive.
class TableSet {
public:
    /// By `Schema::name`. An unknown name is a mistake that aborts.
    [[nodiscard]] const Table& operator[](std::string_view name) const;
    /// In the order of their schemas.
    [[nodiscard]] const std::vector<Table>& all() const noexcept { return tables_; }

private:
    friend struct detail::TableData;
    std::vector<Table> tables_;
};

}  // namespace uikit::tables
