#pragma once

#include <sim_bridge/state/detail/name_book.hpp>
#include <sim_bridge/state/namer.hpp>
#include <sim_bridge/state/rows.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace sim_bridge::detail {

/// What `EntityRef::pool` is for a table's entities.
std::uint32_t pool_number(const NamedEntities& table) noexcept;

/// One declared table of entities, in one state.
struct IndexedTable {
    void assign(const NamedEntities& table, const Value& state, std::size_t most);
    /// Empty for a row that is no entity: an empty optional, or one that lacks its id.
    [[nodiscard]] std::optional<EntityRow> entity_at(std::size_t index) const;
    /// The position of the first row with an id. The first call is O(rows), or O(n log n) if they
    /// are out of order, and later ones are O(log n).
    std::optional<std::size_t> position_of(std::uint64_t wanted);

    const NamedEntities* declared = nullptr;
    std::uint32_t pool = 0;
    Rows rows;
    Column id;
    Column x;
    Column y;  ///< Without a path of its own, it may be a part of `x`.
    bool has_y_path = false;
    Column team;
    Column host;

private:
    void sort_ids();

    bool is_sorted_ = false;
    int rotation_ = 0;  // of an id, which makes a handle's slot its high half, as tables list them
    std::vector<std::pair<std::uint64_t, std::size_t>> by_id_;
};

/// The entities of one state. Looking at a state costs nothing for each row: a table is read when
/// it is searched, and an `EntityRow` is made when it is asked for.
class EntityIndex {
public:
    void look_at(const NameBook& book, const Value& state);

    [[nodiscard]] std::span<const IndexedTable> tables() const noexcept { return tables_; }
    // As those of `Namer`.
    const EntityRow* find(EntityRef entity);
    const EntityRow* holder(const Value& value);
    std::span<const EntityRow> all();

private:
    const EntityRow* kept_row(const IndexedTable& table, std::size_t index);

    std::vector<IndexedTable> tables_;
    std::unordered_map<std::uint64_t, EntityRow> kept_;  // by table and position
    std::vector<EntityRow> all_;
};

}  // namespace sim_bridge::detail
