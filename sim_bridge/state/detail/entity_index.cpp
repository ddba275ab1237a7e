#include <sim_bridge/state/detail/entity_index.hpp>

#include <algorithm>
#include <bit>
#include <tuple>

namespace sim_bridge::detail {

std::uint32_t pool_number(const NamedEntities& table) noexcept {
    return static_cast<std::uint32_t>(hash_bytes(table.pool())) | 1U;
}

void IndexedTable::assign(const NamedEntities& table, const Value& state, std::size_t most) {
    declared = &table;
    pool = pool_number(table);
    rows.assign(state.find(table.path), most);
    is_sorted_ = false;
    const auto column = [&](std::string_view path) {
        return path.empty() ? Column() : Column(rows, path);
    };
    const auto [x_path, y_path] = split_position(table.fields.position);
    id = column(table.fields.id);
    x = column(x_path);
    y = column(y_path);
    has_y_path = !y_path.empty();
    if (const auto axes = x.first_two_parts()) std::tie(x, y) = *axes;
    team = column(table.fields.team);
    host = column(table.fields.host);
}

std::optional<EntityRow> IndexedTable::entity_at(std::size_t index) const {
    const Part part = rows[index];
    const bool has_id_field = !declared->fields.id.empty();
    const Value own = has_id_field ? id.in(part.value) : part.key;
    if (part.value.kind() == Kind::optional || (has_id_field && own.kind() == Kind::optional))
        return std::nullopt;
    return EntityRow{
        {pool, own ? id_number(own) : index}, declared->path, &declared->fields, part, this};
}

void IndexedTable::sort_ids() {
    by_id_.clear();
    by_id_.reserve(rows.size());
    const Part first = rows[0];
    const Value own = declared->fields.id.empty() ? first.key : id.in(first.value);
    rotation_ = own.kind() == Kind::id ? 32 : 0;
    const bool keys_are_handles = declared->fields.id.empty() && own &&
                                  own.type().kind == Kind::id &&
                                  first.value.type().kind != Kind::optional;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (keys_are_handles) {
            by_id_.emplace_back(std::rotl(load<std::uint64_t>(rows.start(index)), rotation_),
                                index);
        } else if (const std::optional<EntityRow> row = entity_at(index)) {
            by_id_.emplace_back(std::rotl(row->entity.id, rotation_), index);
        }
    }
    if (!std::is_sorted(by_id_.begin(), by_id_.end())) std::sort(by_id_.begin(), by_id_.end());
    is_sorted_ = true;
}

std::optional<std::size_t> IndexedTable::position_of(std::uint64_t wanted) {
    if (rows.size() == 0) return std::nullopt;
    if (!is_sorted_) sort_ids();
    const std::pair<std::uint64_t, std::size_t> least{std::rotl(wanted, rotation_), 0};
    const auto found = std::lower_bound(by_id_.begin(), by_id_.end(), least);
    if (found == by_id_.end() || found->first != least.first) return std::nullopt;
    return found->second;
}

void EntityIndex::look_at(const NameBook& book, const Value& state) {
    kept_.clear();
    all_.clear();
    tables_.resize(book.entities.size());
    std::size_t room = Namer::max_entities;
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        tables_[i].assign(book.entities[i], state, room);
        room -= tables_[i].rows.size();
    }
}

const EntityRow* EntityIndex::kept_row(const IndexedTable& table, std::size_t index) {
    const std::uint64_t key = static_cast<std::uint64_t>(&table - tables_.data()) << 32U | index;
    if (const auto kept = kept_.find(key); kept != kept_.end()) return &kept->second;
    const std::optional<EntityRow> row = table.entity_at(index);
    return row ? &kept_.emplace(key, *row).first->second : nullptr;
}

const EntityRow* EntityIndex::find(EntityRef entity) {
    for (IndexedTable& table : tables_) {
        if (table.pool != entity.pool) continue;
        if (const auto index = table.position_of(entity.id)) return kept_row(table, *index);
    }
    return nullptr;
}

const EntityRow* EntityIndex::holder(const Value& value) {
    // A table may lie in another's row, and then the inner one holds the value.
    const EntityRow* inner = nullptr;
    for (const IndexedTable& table : tables_) {
        const std::optional<std::size_t> index = table.rows.holding(value.bytes());
        const EntityRow* row = index ? kept_row(table, *index) : nullptr;
        if (row == nullptr) continue;
        if (inner == nullptr || row->part.value.bytes().data() >= inner->part.value.bytes().data())
            inner = row;
    }
    return inner;
}

std::span<const EntityRow> EntityIndex::all() {
    if (!all_.empty()) return all_;
    for (const IndexedTable& table : tables_) {
        for (std::size_t index = 0; index < table.rows.size(); ++index) {
            if (const std::optional<EntityRow> row = table.entity_at(index)) all_.push_back(*row);
        }
    }
    return all_;
}

}  // namespace sim_bridge::detail
