#include <sim_bridge/state/rows.hpp>

#include <algorithm>
#include <functional>

namespace sim_bridge::detail {

void Rows::assign(const Value& table, std::size_t most) {
    table_ = table.held();
    const bool is_map = table_.kind() == Kind::map;
    size_ = is_map || table_.kind() == Kind::list ? std::min(table_.size(), most) : 0;
    if (size_ == 0) return;

    const Schema& schema = table_.schema();
    const Type& type = table_.type();
    key_type_ = is_map ? &schema.of(type.members[0]) : nullptr;
    row_type_ = &schema.of(type.members.back());
    first_ = table_.bytes().data() + (type.count == 0 ? sizeof(Count) : 0);
    const std::size_t key_size = is_map ? key_type_->size : 0;
    const bool is_uniform = row_type_->size != 0 && (!is_map || key_size != 0);
    stride_ = is_uniform ? key_size + row_type_->size : 0;
    if (stride_ != 0) return;
    starts_.assign(1, first_);
    for (std::size_t index = 0; index < size_; ++index)
        starts_.push_back(skip(schema, *row_type_, value_start(index)));
}

std::optional<std::size_t> Rows::holding(std::string_view bytes) const noexcept {
    const std::less<> before;
    const char* const at = bytes.data();
    if (size_ == 0 || before(at, first_) || !before(at, start(size_))) return std::nullopt;
    const std::size_t index =
        stride_ != 0
            ? static_cast<std::size_t>(at - first_) / stride_
            : static_cast<std::size_t>(std::ranges::upper_bound(starts_, at) - starts_.begin()) - 1;
    const bool inside = at >= value_start(index) && at + bytes.size() <= start(index + 1);
    return inside ? std::optional(index) : std::nullopt;
}

std::optional<std::size_t> Rows::with_key(std::string_view key, std::size_t first) const noexcept {
    for (std::size_t index = first; index < size_; ++index) {
        if (std::string_view(start(index), value_start(index)) == key) return index;
    }
    return std::nullopt;
}

Column::Column(const Rows& rows, std::string_view path) : path_(path) {
    if (rows.size() == 0) return;
    const Value row = rows[0].value;
    must_search_ = row.type().size == 0 || row.type().kind != Kind::record || path.empty();
    if (must_search_) return;
    sample_ = row.find(path);
    sample_row_ = row.bytes().data();
}

std::optional<std::pair<Column, Column>> Column::first_two_parts() const noexcept {
    std::pair both{*this, *this};
    Parts parts(sample_);
    for (Column* column : {&both.first, &both.second}) {
        Part part;
        if (!parts.next(part) || !part.value.number()) return std::nullopt;
        column->sample_ = part.value;
    }
    return both;
}

}  // namespace sim_bridge::detail
