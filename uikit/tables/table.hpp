#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/tables/schema.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A loaded table never changes, so any number of threads may read it.
//
// A `Table`, `Rows`, `Row` or `Cell` shares ownership of the data, and stays valid after a reload
// has replaced the table that it came from. Asking for what is not there never stops the game: the
// call tells the assert hook, and gives an empty table, no row, an empty cell or zero.

namespace uikit::detail {
struct NumberStyle;
}

namespace uikit::tables {

namespace detail {
struct TableData;
struct Value;
using SharedTable = std::shared_ptr<const TableData>;

/// Walks a small view through its `operator[]`. It holds a copy, so the view may be a temporary.
template <class View>
struct IndexIterator {
    View view;
    std::size_t position;

    auto operator*() const { return view[position]; }
    IndexIterator& operator++() noexcept {
        ++position;
        return *this;
    }
    bool operator==(const IndexIterator& end) const noexcept { return position == end.position; }
};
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

/// One value of a table, or one item of a list.
///
/// A cell of a `Type::any` column gives the integer, number or flag that a column of that type
/// would have read from it. An empty cell reads as 0, false or "". So does a cell that cannot be
/// what is asked for, which is also reported to the assert hook with its place and text.
class Cell {
public:
    /// An empty cell of no table.
    Cell() = default;

    /// Whether the cell has no value, or is a list with no items.
    [[nodiscard]] bool empty() const noexcept;
    /// What the cell holds, which varies in a `Type::any` column. A reference gives the type of its
    /// key. An empty cell, a list and nested JSON give `Type::any`.
    [[nodiscard]] Type type() const noexcept;

    [[nodiscard]] std::int64_t integer() const;
    /// The value of a number or an integer.
    [[nodiscard]] double number() const;
    /// A number or an integer times ten to the `places`, for code that must not round: 1.25 at 4
    /// places is 12500. Nothing if that is not whole or does not fit. Exact to 15 digits.
    [[nodiscard]] std::optional<std::int64_t> scaled(int places) const;
    [[nodiscard]] bool boolean() const;
    /// Text, or the name of an enumeration's value. The view is valid while the table, or any row
    /// or cell of it, lives.
    [[nodiscard]] std::string_view text() const;
    /// The position of an enumeration's value in `Column::values`.
    [[nodiscard]] std::size_t choice() const;
    [[nodiscard]] Date date() const;
    /// The row that a reference points at, in a table that the same call loaded. An empty cell
    /// gives no row.
    [[nodiscard]] Row target() const;

    /// How many items a list has. Any other cell has none.
    [[nodiscard]] std::size_t size() const noexcept;
    /// An item of a list. A position past its end is reported, and gives an empty cell.
    [[nodiscard]] Cell operator[](std::size_t item) const;
    [[nodiscard]] detail::IndexIterator<Cell> begin() const noexcept { return {*this, 0}; }
    [[nodiscard]] detail::IndexIterator<Cell> end() const noexcept { return {*this, size()}; }

    /// Any cell as text: `12`, `true`, `2024-03-15`, `[1,2]`.
    [[nodiscard]] std::string to_string() const;
    /// Where the cell was written, for the messages of the game's own checks.
    [[nodiscard]] Place place() const;

private:
    friend class Row;
    Cell(detail::SharedTable table, const detail::Value& value, std::size_t row,
         std::size_t column) noexcept
        : table_(std::move(table)), value_(&value), row_(row), column_(column) {}

    [[nodiscard]] const detail::Value& value() const noexcept;
    [[nodiscard]] bool untyped() const noexcept;
    [[nodiscard]] uikit::detail::NumberStyle number_style() const noexcept;

    detail::SharedTable table_;
    const detail::Value* value_ = nullptr;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
};

/// One row of a table, or no row, which converts to false. Reading a cell of no row is reported,
/// and gives an empty cell.
class Row {
public:
    Row() = default;
    explicit operator bool() const noexcept { return table_ != nullptr; }

    /// The row's position in its table, from 0. It shifts as designers add rows, so save the key.
    [[nodiscard]] std::size_t index() const noexcept { return index_; }
    /// The cell in the column at this position of `Table::schema`.
    [[nodiscard]] Cell operator[](std::size_t column) const;
    /// The cell in the column with this `Column::name`, in constant time. An unknown name is
    /// reported, and gives an empty cell; `Table::column` asks without a report.
    [[nodiscard]] Cell operator[](std::string_view column) const;
    /// Where the row was written.
    [[nodiscard]] Place place() const;
    /// The row as a JSON object on one line.
    [[nodiscard]] std::string to_json() const;

    /// Rows are equal when they are the same row of the same load.
    friend bool operator==(const Row&, const Row&) = default;

private:
    friend class Cell;
    friend class Rows;
    friend class Table;
    Row(detail::SharedTable table, std::size_t index) noexcept
        : table_(std::move(table)), index_(index) {}

    detail::SharedTable table_;
    std::size_t index_ = 0;
};

/// Some rows of a table, in the file's order.
class Rows {
public:
    Rows() = default;

    [[nodiscard]] std::size_t size() const noexcept { return table_ ? size_ : 0; }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// The row at a position from 0. A position past the end is reported, and gives no row.
    [[nodiscard]] Row operator[](std::size_t position) const;
    [[nodiscard]] detail::IndexIterator<Rows> begin() const noexcept { return {*this, 0}; }
    [[nodiscard]] detail::IndexIterator<Rows> end() const noexcept { return {*this, size()}; }

private:
    friend class Table;
    friend struct detail::TableData;
    Rows(detail::SharedTable table, const std::uint32_t* chosen, std::size_t size) noexcept
        : table_(std::move(table)), chosen_(chosen), size_(size) {}

    detail::SharedTable table_;
    const std::uint32_t* chosen_ = nullptr;  // null for all of them
    std::size_t size_ = 0;
};

/// All the rows of a file, checked against a schema. Copies are cheap, and share the data.
class Table : public Rows {
public:
    /// A table with no rows or columns, for a game to hold until its first load.
    Table() = default;

    /// The schema as applied: with the types of a `##type` row, and the columns that were kept.
    [[nodiscard]] const Schema& schema() const noexcept;
    /// The position of the column with this `Column::name`, if there is one.
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const noexcept;

    /// The row with this key, or no row, in constant time. Searching a table whose schema has no
    /// `key` is reported.
    [[nodiscard]] Row find(std::string_view key) const;
    [[nodiscard]] Row find(std::int64_t key) const;
    /// The rows whose reference `column` points at `target`, each once, in constant time. A target
    /// from another table or an earlier load is reported, and gives no rows.
    [[nodiscard]] Rows referring_to(const Row& target, std::string_view column) const;

    /// A JSON array with a row on each line, which loads again under the same schema.
    [[nodiscard]] std::string to_json() const;
    /// Gives the text of `to_json` to `write` a row at a time, as it can far outgrow the table.
    void write_json(CallbackRef<void(std::string_view)> write) const;

private:
    friend struct detail::TableData;
    explicit Table(const detail::SharedTable& data) noexcept;
};

/// Tables that were loaded together, with every reference between them checked. Any one of them
/// keeps all alive.
class TableSet {
public:
    /// The table with this `Schema::name`. An unknown name is reported, and gives an empty table.
    [[nodiscard]] const Table& operator[](std::string_view name) const&;
    [[nodiscard]] Table operator[](std::string_view name) const&& { return (*this)[name]; }
    /// Every table, in the order of their schemas.
    [[nodiscard]] const std::vector<Table>& all() const& noexcept { return tables_; }
    [[nodiscard]] std::vector<Table> all() const&& { return tables_; }

private:
    friend struct detail::TableData;
    std::vector<Table> tables_;
};

}  // namespace uikit::tables
