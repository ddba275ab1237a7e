#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/tables/load.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit::tables {

namespace detail {
/// Whether `table` has each column of `schema`, with the same enum values. Reports it if not.
bool has_columns_of(const Table& table, const Schema& schema);
}  // namespace detail

/// A table as plain structs. `Record` has `static Schema schema()` and `static Record from(Row)`,
/// which `uikit-tables codegen` writes. Copies share the records, and any number of threads may
/// read them.
///
/// A pointer to a record is valid until the `TypedTable` that gave it is destroyed. Assigning a
/// reloaded table keeps the replaced records for that reason; a newly constructed one holds none.
template <class Record>
class TypedTable {
public:
    /// A table with no records, for a game to hold until its first load.
    TypedTable() = default;
    /// Reads a record from each row. A table that lacks a column of `Record::schema()` is reported
    /// to the assert hook, and gives no records.
    explicit TypedTable(Table table) {
        if (!detail::has_columns_of(table, Record::schema())) return;
        table_ = std::move(table);
        records_->reserve(table_.size());
        for (const Row& row : table_) records_->push_back(Record::from(row));
    }

    TypedTable(const TypedTable& other) : table_(other.table_), records_(other.records_) {}
    TypedTable& operator=(const TypedTable& other) {
        if (this == &other || records_ == other.records_) return *this;
        replaced_.push_back(std::exchange(records_, other.records_));
        table_ = other.table_;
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
    [[nodiscard]] auto begin() const noexcept { return records_->cbegin(); }
    [[nodiscard]] auto end() const noexcept { return records_->cend(); }
    [[nodiscard]] std::size_t size() const noexcept { return records_->size(); }

    /// The record with this key, or null, in constant time.
    [[nodiscard]] const Record* find(std::string_view key) const {
        return record(table_.find(key));
    }
    [[nodiscard]] const Record* find(std::int64_t key) const { return record(table_.find(key)); }

    /// The row that a record was read from, which knows its place in the file. A copy of a record,
    /// or a record of an earlier load, is reported and gives no row.
    [[nodiscard]] Row row_of(const Record& own) const {
        const Record* first = records_->data();
        const std::less<> before;
        if (!before(&own, first) && before(&own, first + size())) {
            return table_[static_cast<std::size_t>(&own - first)];
        }
        UIKIT_MISTAKE("TypedTable::row_of: pass a record that \"" + table_.schema().name +
                      "\" holds, not a copy or one from before a reload");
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
    using Records = std::shared_ptr<std::vector<Record>>;

    [[nodiscard]] const Record* record(const Row& row) const {
        return row ? &(*records_)[row.index()] : nullptr;
    }

    Table table_;
    Records records_ = std::make_shared<std::vector<Record>>();
    std::vector<Records> replaced_;
};

}  // namespace uikit::tables
