#pragma once

#include <sim_bridge/state/schema.hpp>
#include <sim_bridge/state/value.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

// Internal: reading a large table of a snapshot without walking through all of it.

namespace sim_bridge::detail {

/// The parts of a list or a map, by position. They are valid for as long as the table's value is.
class Rows {
public:
    /// Takes up to `most` rows. O(1) when all rows have one size, and otherwise O(their bytes). A
    /// value of any other kind has no rows.
    void assign(const Value& table, std::size_t most = SIZE_MAX);

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// These take a position below `size()`. O(1).
    [[nodiscard]] Part operator[](std::size_t index) const noexcept {
        const char* const row = value_start(index);
        FieldPlace place = table_.place();
        Part part{.index = index};
        if (key_type_ == nullptr) {
            place.element = static_cast<std::uint32_t>(index);
        } else {
            part.key = {table_.schema(),
                        *key_type_,
                        {start(index), row},
                        {place.record, place.record_bytes, place.field, FieldPlace::key}};
        }
        part.value = {table_.schema(), *row_type_, {row, start(index + 1)}, place};
        return part;
    }
    /// Where a row's key starts, and where its value does.
    [[nodiscard]] const char* start(std::size_t index) const noexcept {
        return stride_ != 0 ? first_ + index * stride_ : starts_[index];
    }
    [[nodiscard]] const char* value_start(std::size_t index) const noexcept {
        if (key_type_ == nullptr) return start(index);
        return key_type_->size != 0 ? start(index) + key_type_->size
                                    : skip(table_.schema(), *key_type_, start(index));
    }

    /// The position of the row whose value is, or holds, these bytes. O(log rows).
    [[nodiscard]] std::optional<std::size_t> holding(std::string_view bytes) const noexcept;
    /// The position of the first row of a map with this key, from `first` on. O(rows).
    [[nodiscard]] std::optional<std::size_t> with_key(std::string_view key,
                                                      std::size_t first = 0) const noexcept;

private:
    Value table_;
    const Type* key_type_ = nullptr;
    const Type* row_type_ = nullptr;
    std::size_t size_ = 0;
    const char* first_ = nullptr;
    std::size_t stride_ = 0;           // 0 when rows differ in size
    std::vector<const char*> starts_;  // of such rows, and then their end
};

/// One field of each row of a table. Where rows have one size, its path is followed only once.
class Column {
public:
    /// A column that no row has.
    Column() = default;
    /// `path` must outlive the column.
    Column(const Rows& rows, std::string_view path);

    /// What `row.find(path)` gives, for the value of one of the rows.
    [[nodiscard]] Value in(const Value& row) const {
        if (!sample_) return must_search_ ? row.find(path_) : Value();
        const char* const start = row.bytes().data();
        FieldPlace place = sample_.place();
        place.record_bytes = start + (place.record_bytes - sample_row_);
        return {sample_.schema(),
                sample_.type(),
                {start + (sample_.bytes().data() - sample_row_), sample_.bytes().size()},
                place};
    }
    /// The columns of the field's first two parts, if each row has those two numbers in one place.
    [[nodiscard]] std::optional<std::pair<Column, Column>> first_two_parts() const noexcept;

private:
    std::string_view path_;
    bool must_search_ = false;
    Value sample_;  // in the first row
    const char* sample_row_ = nullptr;
};

}  // namespace sim_bridge::detail
