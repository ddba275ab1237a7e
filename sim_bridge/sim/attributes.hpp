#pragma once

#include <sim_bridge/sim/entity_table.hpp>
#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/sim/modifier.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sim_bridge {

/// Stats such as speed, which many buffs and items change at once. Each change is a source: an
/// entity with its own owner, which lasts until it, its owner or its target is closed. A total is
/// always worked out afresh from the base and the sources that remain, so removing one restores the
/// value exactly.
///
/// Sources are state and totals are a cache. Reading a total is O(1); adding or closing a source
/// is linear in what is attached to its target. Any number of threads may read attributes while
/// none changes them or their world.
class Attributes {
public:
    /// An entity's value before any source, which must follow from its state and constant rules.
    using Base = uikit::Callback<Fixed(Entity, Attribute)>;

    /// `rules` is indexed by `Attribute`, and must outlive this.
    Attributes(World& world, std::span<const AttributeRule> rules, Base base);
    Attributes(World& world, std::vector<AttributeRule>&& temporary, Base base) = delete;

    /// Works out and caches an entity's totals. Call it when the entity's base changes. After a
    /// creation or a restore it makes `get` O(1), which otherwise works the total out each time.
    void refresh(Entity entity);
    /// Makes room for `sources`, and for the totals of `count` entities of `table`.
    void reserve(std::size_t sources) { sources_.reserve(sources); }
    template <class Record>
    void reserve(const EntityTable<Record>& table, std::size_t count) {
        reserve_totals(table.number(), count);
    }

    /// Adds a source and returns it. A closed target or owner is a mistake, and so is an operation
    /// that does not suit the attribute (`AttributeRule::takes`): nothing is added.
    Entity add(Entity target, const Modifier& modifier, Entity owner);

    /// An attribute's total. A closed entity or an unknown attribute is a mistake, and gives 0.
    [[nodiscard]] UIKIT_ALWAYS_INLINE Fixed get(Entity entity, Attribute attribute) const {
        const std::span<const Fixed> cached = totals(entity);
        return attribute.index < cached.size() ? cached[attribute.index]
                                               : get_uncached(entity, attribute);
    }
    [[nodiscard]] UIKIT_ALWAYS_INLINE bool allows(Entity entity, Attribute flag) const {
        return get(entity, flag) != 0;
    }
    /// All of an entity's cached totals, valid until the next `refresh`, `reserve` or `add`. Empty
    /// unless the entity is alive and has been refreshed.
    [[nodiscard]] UIKIT_ALWAYS_INLINE std::span<const Fixed> totals(Entity entity) const {
        if (!has_totals(entity)) return {};
        return {cells_[table_of(entity)].data() + first_cell(entity) + 1, rules_.size()};
    }

    [[nodiscard]] Fixed base(Entity entity, Attribute attribute) const {
        return base_(entity, attribute);
    }
    /// Calls `visit(source, modifier)`, oldest first. `World::ties(source).owner` is who set it.
    void each_source(Entity entity, Attribute attribute,
                     uikit::CallbackRef<void(Entity, const Modifier&)> visit) const;

    uikit::Result<> after_restore();

private:
    friend struct detail::RowPrefetch;

    [[nodiscard]] std::size_t first_cell(Entity entity) const noexcept {
        return slot_of(entity) * (rules_.size() + 1);
    }
    [[nodiscard]] UIKIT_ALWAYS_INLINE bool has_totals(Entity entity) const noexcept {
        return world_->alive(entity) && table_of(entity) < cells_.size() &&
               first_cell(entity) < cells_[table_of(entity)].size() &&
               cells_[table_of(entity)][first_cell(entity)].raw == entity.generation;
    }
    [[nodiscard]] bool suits(const Modifier& modifier) const noexcept;
    void reserve_totals(std::uint32_t table, std::size_t count);
    [[nodiscard]] Fixed get_uncached(Entity entity, Attribute attribute) const;
    [[nodiscard]] Fixed compute(Entity entity, Attribute attribute) const;
    void update(Entity entity, Attribute attribute);

    World* world_;
    std::span<const AttributeRule> rules_;
    Base base_;
    EntityTable<Modifier> sources_;
    std::vector<std::vector<Fixed>> cells_;  // by table; for each slot, a generation and the totals

    SIM_BRIDGE_FIELDS_EXCEPT(Attributes, (world_, rules_, base_, cells_), sources_)
};

}  // namespace sim_bridge
