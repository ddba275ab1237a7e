#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/tables/load.hpp>

#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace uikit::tables {

namespace detail {
/// Whether `table` has each column of `schema`, with the same enum values. Reports it if not.
bool has_columns_of(const Table& table, const Schema& schema);
}  // namespace detail

/// A table as plain structs. `Record` has `static Schema schema()` and `static Record from(Row)`,
/// which `uikit-tables codegen` writes. Any number of threads may read one.
///
/// A pointer to a record is valid while its `TypedTable` lives. Assigning a reloaded table updates
/// the records in place, by key. A record whose row has gone keeps its last values.
template <class Record>
class TypedTable {
public:
    /// A table with no records, for a game to hold until its first load.
    TypedTable() = default;
    /// Reads a record from each row. A table that lacks a column of `Record::schema()` is reported
    /// to the assert hook, and gives no records.
    explicit TypedTable(Table table) {
        if (detail::has_columns_of(table, Record::schema())) read(std::move(table));
    }

    TypedTable(const TypedTable& other) { read(other.table_); }
    TypedTable(TypedTable&& other) noexcept { swap(other); }
    TypedTable& operator=(TypedTable other) {
        by_key_.empty() ? swap(other) : read(other.table_);
        return *this;
    }
    ~TypedTable() = default;

    /// Reads a file with `Record::schema()`, as `load_table` does.
    static Result<TypedTable> load(std::string_view path, const LoadOptions& options = {}) {
        Result<Table> table = load_table(path, Record::schema(), options);
        if (!table) return table.error();
        return TypedTable(std::move(*table));
    }

    /// The records, in the file's order.
    [[nodiscard]] auto begin() const noexcept { return records_.cbegin(); }
    [[nodiscard]] auto end() const noexcept { return records_.cend(); }
    [[nodiscard]] std::size_t size() const noexcept { return records_.size(); }

    /// The record with this key, or null, in constant time.
    [[nodiscard]] const Record* find(std::string_view key) const {
        return record(table_.find(key));
    }
    [[nodiscard]] const Record* find(std::int64_t key) const { return record(table_.find(key)); }

    /// The row that a record was read from, which knows its place in the file. A copy of a record,
    /// or one whose row has gone, is reported and gives no row.
    [[nodiscard]] Row row_of(const Record& own) const {
        if (const auto row = row_of_.find(&own); row != row_of_.end()) return table_[row->second];
        UIKIT_MISTAKE("TypedTable::row_of: pass a record that \"" + table_.schema().name +
                      "\" holds, not a copy or one that a reload removed");
        return {};
    }

    /// The records whose reference `column` points at `target`.
    [[nodiscard]] std::vector<const Record*> referring_to(const Row& target,
                                                          std::string_view column) const {
        const Rows rows = table_.referring_to(target, column);
        std::vector<const Record*> found;
        found.reserve(rows.size());
        for (const Row& row : rows) found.push_back(record(row));
        return found;
    }

private:
    using Records = std::list<Record>;  // a record keeps its address when it is reordered

    [[nodiscard]] const Record* record(const Row& row) const {
        return row && row.index() < by_row_.size() ? by_row_[row.index()] : nullptr;
    }

    void read(Table table) {
        removed_.splice(removed_.end(), records_);
        by_row_.clear();
        row_of_.clear();
        table_ = std::move(table);
        const std::string& key = table_.schema().key;
        for (const Row& row : table_) {
            const auto [known, is_new] = by_key_.try_emplace(
                key.empty() ? std::to_string(row.index()) : row[key].to_string());
            if (is_new) {
                known->second = records_.insert(records_.end(), Record::from(row));
            } else {
                *known->second = Record::from(row);
                records_.splice(records_.end(), removed_, known->second);
            }
            by_row_.push_back(&records_.back());
            row_of_[&records_.back()] = row.index();
        }
    }

    void swap(TypedTable& other) noexcept {
        std::swap(table_, other.table_);
        records_.swap(other.records_);
        removed_.swap(other.removed_);
        by_key_.swap(other.by_key_);
        by_row_.swap(other.by_row_);
        row_of_.swap(other.row_of_);
    }

    Table table_;
    Records records_;
    Records removed_;
    std::unordered_map<std::string, typename Records::iterator> by_key_;  // the removed ones too
    std::vector<const Record*> by_row_;
    std::unordered_map<const Record*, std::size_t> row_of_;
};

}  // namespace uikit::tables
