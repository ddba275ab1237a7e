#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/tables/load.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

// Threads: a table never changes, so any number may read it.

namespace uikit::tables {

/// A table as plain structs. `Record` has `static Schema schema()` and `static Record from(Row)`,
/// which `uikit-tables codegen` writes. Pointers to records stay valid while this object lives.
template <class Record>
class TypedTable {
public:
    /// `table` must have been loaded with `Record::schema()`.
    explicit TypedTable(Table table) : table_(std::move(table)) {
        records_.reserve(table_.size());
        for (const Row row : table_) records_.push_back(Record::from(row));
    }

    /// As `load_table`.
    static Result<TypedTable> load(std::string_view path, const LoadOptions& options = {}) {
        Result<Table> table = load_table(path, Record::schema(), options);
        if (!table) return table.error();
        return TypedTable(std::move(*table));
    }

    /// In the file's order.
    [[nodiscard]] auto begin() const noexcept { return records_.begin(); }
    [[nodiscard]] auto end() const noexcept { return records_.end(); }
    [[nodiscard]] std::size_t size() const noexcept { return records_.size(); }

    /// The record with this key, or null, in constant time.
    [[nodiscard]] const Record* find(std::string_view key) const {
        return record(table_.find(key));
    }
    [[nodiscard]] const Record* find(std::int64_t key) const { return record(table_.find(key)); }

    /// The row that one of this table's records was read from, which knows its place in the file.
    [[nodiscard]] Row row_of(const Record& own) const {
        const std::less<> before;
        const bool ours = !before(&own, records_.data()) && before(&own, records_.data() + size());
        if (!UIKIT_EXPECT(ours, "TypedTable: pass the table's own record, not a copy")) return {};
        return table_[static_cast<std::size_t>(&own - records_.data())];
    }

    /// The records whose reference `column` points at `target`.
    [[nodiscard]] std::vector<const Record*> referring_to(Row target,
                                                          std::string_view column) const {
        const Rows rows = table_.referring_to(target, column);
        std::vector<const Record*> found;
        found.reserve(rows.size());
        for (const Row row : rows) found.push_back(record(row));
        return found;
    }

private:
    [[nodiscard]] const Record* record(Row row) const {
        return row ? &records_[row.index()] : nullptr;
    }

    Table table_;
    std::vector<Record> records_;
};

}  // namespace uikit::tables
