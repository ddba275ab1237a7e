#pragma once

#include <uikit/core/id.hpp>

#include <cstdint>

namespace sim_bridge {

/// A row of any of a world's tables: a unit, a projectile, a lock, a cast. Ids of one table sort by
/// slot, and `generation` counts the world's creations, so an older entity has the lower one. They
/// are part of the state: every peer, and every run of a replay, hands out the same ids. An entity
/// hashes, and `to_uint64` gives it as one number.
using Entity = uikit::Id<struct EntityTag>;

/// The entity's place in its table, as people see it: the 12 of "unit 12".
constexpr std::uint32_t slot_of(Entity entity) noexcept {
    return entity.index & 0xFF'FFFFU;
}

/// Which of the world's tables holds the entity, counted in the order of their construction.
constexpr std::uint32_t table_of(Entity entity) noexcept {
    return entity.index >> 24U;
}

/// An entity's owner and host. The entity is closed when either is, and both may be empty.
struct Ties {
    Entity owner{};  ///< The scope that made it: the cast that set a lock.
    Entity host{};   ///< What it is attached to: the unit that the lock holds.
};

}  // namespace sim_bridge
