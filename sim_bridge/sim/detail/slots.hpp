#pragma once

#include <sim_bridge/sim/entity.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge {

class World;

namespace detail {

struct RowPrefetch;

inline constexpr std::uint32_t no_link = 0xFFFF'FFFFU;

enum Tie : std::uint8_t { owner_tie, host_tie };

/// An entity's place in the forest of one kind of tie. Only `parent` is state: the lists, which
/// are in creation order and hold `Entity::index`, are rebuilt from it.
struct TieLinks {
    Entity parent{};
    std::uint32_t first = no_link;
    std::uint32_t last = no_link;
    std::uint32_t previous = no_link;
    std::uint32_t next = no_link;
};

struct SlotNode {
    std::array<TieLinks, 2> links{};
    bool closing = false;
};

/// The part of a table that does not depend on its record type.
class Slots {
public:
    /// The most rows that one table holds at a time.
    static constexpr std::uint32_t max_rows = 1U << 22U;

    Slots(const Slots&) = delete;
    Slots& operator=(const Slots&) = delete;
    virtual ~Slots() = default;

    [[nodiscard]] std::string_view name() const noexcept { return name_; }
    /// What `table_of` gives for its entities.
    [[nodiscard]] std::uint32_t number() const noexcept { return table_of({first_index_}); }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// One past the highest slot that may be in use.
    [[nodiscard]] std::uint32_t slot_count() const noexcept {
        return static_cast<std::uint32_t>(generations_.size());
    }

    /// Whether the entity is alive and one of this table's.
    [[nodiscard]] UIKIT_ALWAYS_INLINE bool contains(Entity entity) const noexcept {
        const std::uint32_t slot = entity.index - first_index_;
        return slot < generations_.size() && generations_[slot] == entity.generation && entity;
    }

    /// The entity in a slot, or none.
    [[nodiscard]] UIKIT_ALWAYS_INLINE Entity at_slot(std::uint32_t slot) const noexcept {
        if (slot >= generations_.size() || generations_[slot] == 0) return {};
        return {first_index_ + slot, generations_[slot]};
    }

protected:
    Slots(World& world, std::string name);

    /// Takes the lowest free slot, which makes the free list a cache and not state.
    Entity claim(Ties ties);
    void report_missing(Entity entity) const;
    void reserve_slots(std::size_t count);
    [[nodiscard]] Ties ties_at(std::uint32_t slot) const noexcept {
        return {nodes_[slot].links[owner_tie].parent, nodes_[slot].links[host_tie].parent};
    }

    [[nodiscard]] std::uint32_t newest_generation() const noexcept { return *created_; }
    /// Right across the counter's wrap, as long as one pass does not go all the way round.
    [[nodiscard]] bool created_since(std::uint32_t before, Entity entity) const noexcept {
        return entity.generation - before - 1 < *created_ - before;
    }

    // Loading: `forget` every row, `place` each saved one, then `World::relink`.
    void forget() noexcept;
    uikit::Result<> place(Entity entity, Ties ties);

private:
    friend class sim_bridge::World;
    friend struct RowPrefetch;

    virtual void release(Entity entity) = 0;
    void vacate(std::uint32_t slot);
    void list_free_slots();

    World* world_;
    const std::uint32_t* created_;
    std::string name_;
    std::uint32_t first_index_;
    std::uint32_t reached_ = 0;  // the most slots that it had before a restore
    std::size_t size_ = 0;
    std::vector<std::uint32_t> generations_;  // 0 where the slot is free
    std::vector<SlotNode> nodes_;
    std::vector<std::uint32_t> free_;  // a heap, lowest first
};

std::string names_with_ties(std::string_view field_names);

}  // namespace detail
}  // namespace sim_bridge
