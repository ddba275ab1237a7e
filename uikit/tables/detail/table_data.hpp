#pragma once

#include <uikit/tables/detail/grid.hpp>
#include <uikit/text/cell_text.hpp>

#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace uikit::tables::detail {

enum class Kind : std::uint8_t {
    // The empty kinds differ only in a dump, which leaves one out, or writes null or "".
    absent,
    null,
    blank,
    invalid,  ///< Its problem has been reported, so later checks pass over it.
    integer,
    number,
    boolean,
    date,
    choice,
    text,
    json,  ///< Nested values, and numbers that neither an integer nor a double holds exactly.
    list,
};

/// A checked cell in 16 bytes.
struct Value {
    std::int64_t bits = 0;  ///< The value, or a start and a size in the table's texts or items.
    std::uint32_t line = 0;
    std::uint32_t column : 28 = 0;
    std::uint32_t tag : 4 = 0;

    static Value of(Kind kind, std::int64_t bits = 0) noexcept {
        return {.bits = bits, .tag = static_cast<std::uint32_t>(kind) & 15U};
    }
    static Value of(double number) noexcept {
        return of(Kind::number, std::bit_cast<std::int64_t>(number));
    }
    static Value range(Kind kind, std::size_t start, std::size_t size) noexcept {
        return of(kind, static_cast<std::int64_t>(std::uint64_t{start} << 32U | size));
    }

    [[nodiscard]] Kind kind() const noexcept { return static_cast<Kind>(tag); }
    [[nodiscard]] bool filled() const noexcept { return kind() > Kind::invalid; }
    [[nodiscard]] double number() const noexcept { return std::bit_cast<double>(bits); }
    [[nodiscard]] std::size_t start() const noexcept {
        return static_cast<std::size_t>(static_cast<std::uint64_t>(bits) >> 32U);
    }
    [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::uint32_t>(bits); }
};

struct TableData;

/// Finds rows by the spelling of some of their columns: open addressing over row numbers.
class RowIndex {
public:
    RowIndex() = default;
    RowIndex(std::vector<std::size_t> columns, std::size_t rows);

    /// Adds the row, or gives the earlier one that equals it. Rows with an empty cell are left out.
    std::optional<std::size_t> insert(const TableData& table, std::size_t row);
    /// For an index of one column.
    [[nodiscard]] std::optional<std::size_t> find(const TableData& table,
                                                  std::string_view key) const;
    [[nodiscard]] const std::vector<std::size_t>& columns() const noexcept { return columns_; }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t row_plus_one = 0;
    };

    std::string_view key_of(const TableData& table, std::size_t row, std::string& scratch) const;
    [[nodiscard]] std::size_t slot_for(const TableData& table, std::string_view key,
                                       std::uint32_t hash) const;

    std::vector<std::size_t> columns_;
    std::vector<Slot> slots_;
};

/// An enum's values, as views of its schema's. The columns that refer to an enum key share them.
struct Choices {
    explicit Choices(const std::vector<std::string>& values);

    /// The value spelt as `text`, or else the only one that differs from it in case or spacing.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view text) const;

    std::vector<std::string_view> names;

private:
    std::map<std::string_view, std::size_t> exact_;
    std::map<std::string, std::optional<std::size_t>> loose_;  // empty where several are alike
};

struct ColumnData {
    std::string heading{};  ///< As the file spells it.
    bool in_file = false;
    /// What cells are read as: the column's own rules, or for a reference those of its key.
    Type type = Type::any;
    std::shared_ptr<const Choices> choices{};  ///< Only for an enum.
    /// For text that the game asks for as a number: the style that the table would have had, if
    /// this column had been typed.
    NumberStyle numbers{};

    const TableData* target = nullptr;
    /// The rows that refer to the target's row `r` are in `referrers`, from `starts[r]` up to
    /// `starts[r + 1]`.
    std::vector<std::uint32_t> starts{};
    std::vector<std::uint32_t> referrers{};
};

struct TableData {
    Schema schema;
    Origin origin;
    std::vector<ColumnData> columns;
    std::vector<RawRow> rows;
    std::vector<Value> values;  ///< Row by row.
    std::vector<Value> items;   ///< Of lists.
    std::string texts;          ///< Taken over from the grid, so that shared strings stay shared.
    std::string more_texts;     ///< What the file does not spell as such; its offsets follow on.
    NumberStyle numbers;        ///< From the schema and the typed columns.
    RowIndex by_key;
    std::unordered_map<std::string_view, std::size_t> by_name;  ///< Columns, once published.

    [[nodiscard]] const Value& at(std::size_t row, std::size_t column) const noexcept {
        return values[row * columns.size() + column];
    }
    /// A list's items, or the value itself.
    [[nodiscard]] std::span<const Value> items_of(const Value& value) const noexcept;
    [[nodiscard]] std::string_view text(const Value& value) const noexcept;
    /// Whether an untyped CSV cell holds `#REF!` or the like. Other cells are refused for that.
    [[nodiscard]] bool is_failed_formula(const Value& value) const;
    /// Refers to `content` if it is part of `texts`, and otherwise copies it.
    Value keep(Kind kind, std::string_view content);

    /// The value as text, which is what keys are compared by. May point into `scratch`.
    std::string_view spelling(const Value& value, std::size_t column, std::string& scratch) const;
    void append_json(std::string& json, const Value& value, std::size_t column) const;
    [[nodiscard]] Place place(std::size_t row, std::size_t column) const;

    /// A table that was never loaded, or was moved from, has no rows or columns.
    static const TableData& of(const Rows& rows) noexcept;
    static TableSet publish(const std::shared_ptr<std::vector<TableData>>& tables);
};

std::optional<std::size_t> column_named(const Schema& schema, std::string_view name) noexcept;

/// Checks that each reference in `table` finds a row of its target, and indexes them backwards.
void link_references(TableData& table, Problems& problems);

}  // namespace uikit::tables::detail
