#pragma once

#include <sim_bridge/sim/detail/slots.hpp>
#include <sim_bridge/sim/entity.hpp>
#include <sim_bridge/state/fields.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sim_bridge {

/// Who exists, and who owns whom. Records live in `EntityTable`s, which join a world as they are
/// constructed and must last for as long as it is used.
///
/// Every entity is an owner scope: closing it releases all that it owns and all that is attached to
/// it. An interrupted skill, an expired buff, a state that is left and a death are all `close`.
/// Any number of threads may read a world while none changes it.
class World {
public:
    /// The entities tied to one parent, oldest first. A loop over them may close any of them.
    struct Children {
        struct Iterator {
            const World* world;
            Entity parent;
            detail::Tie tie;
            Entity child;
            Entity kept{};  ///< The last child that outlived its visit.

            Entity operator*() const noexcept { return child; }
            Iterator& operator++() noexcept {
                child = world->next_child(parent, tie, child, kept);
                return *this;
            }
            bool operator==(const Iterator& other) const noexcept { return child == other.child; }
        };

        [[nodiscard]] Iterator begin() const noexcept { return ++end(); }
        [[nodiscard]] Iterator end() const noexcept { return {world, parent, tie, {}}; }
        [[nodiscard]] bool empty() const noexcept { return begin() == end(); }

        const World* world;
        Entity parent;
        detail::Tie tie;
    };

    static constexpr std::uint32_t max_tables = 255;

    World() = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// True from an entity's creation until its release hook has returned. O(1).
    [[nodiscard]] UIKIT_ALWAYS_INLINE bool alive(Entity entity) const noexcept {
        return table_of(entity) < tables_.size() && tables_[table_of(entity)]->contains(entity);
    }
    /// Whether an entity is alive and not being closed, so that new entities may be tied to it.
    [[nodiscard]] bool is_open(Entity entity) const noexcept {
        return alive(entity) && !node(entity.index).closing;
    }
    /// How many entities are alive, in all tables.
    [[nodiscard]] std::size_t size() const noexcept;
    /// An entity's table name and slot: "unit 12".
    [[nodiscard]] std::string describe(Entity entity) const;

    /// An entity's owner and host. Like `owned` and `attached`, empty for one that is not alive.
    [[nodiscard]] Ties ties(Entity entity) const noexcept;
    [[nodiscard]] Children owned(Entity owner) const noexcept {
        return {this, owner, detail::owner_tie};
    }
    [[nodiscard]] Children attached(Entity host) const noexcept {
        return {this, host, detail::host_tie};
    }

    /// Closes what the entity owns and what is attached to it, newest first, then runs its table's
    /// release hook and removes it. Closing it again, even from a hook, does nothing.
    void close(Entity entity);
    /// Closes those of `children` that `chosen` picks, newest first. `chosen` itself must not
    /// create or close anything.
    void close_if(Children children, uikit::CallbackRef<bool(Entity)> chosen);
    /// Gives an entity to another owner, or to none: a finished cast leaves its summons to the
    /// caster. Linear in the owners above the new one, and in those of its entities that are older
    /// than this one or those that are newer, whichever are fewer.
    void hand_over(Entity entity, Entity owner);

    /// Rebuilds the tables' caches after a restore, and refuses ties that lead nowhere or in a
    /// ring. Call it first in the `after_restore` of the type that holds the world and its tables.
    uikit::Result<> relink();

private:
    friend class detail::Slots;

    std::uint32_t add_table(detail::Slots& table);
    std::uint32_t next_generation() noexcept;
    [[nodiscard]] bool accepts(Entity parent) const noexcept { return !parent || is_open(parent); }
    void relink_if_forgotten();
    /// The oldest child of `parent` that is newer than `child`, which may have gone. The search
    /// then starts from `kept`. Otherwise `kept` becomes `child`.
    [[nodiscard]] Entity next_child(Entity parent, detail::Tie tie, Entity child,
                                    Entity& kept) const noexcept;
    void link(Entity child, detail::Tie tie, Entity parent) noexcept;
    void unlink(Entity child, detail::Tie tie) noexcept;

    [[nodiscard]] detail::SlotNode& node(std::uint32_t index) const noexcept {
        return tables_[table_of({index})]->nodes_[slot_of({index})];
    }
    [[nodiscard]] Entity at(std::uint32_t index) const noexcept {
        if (index == detail::no_link) return {};
        return {index, tables_[table_of({index})]->generations_[slot_of({index})]};
    }

    std::uint32_t created_ = 0;
    bool linked_ = true;  // false from a restore until `relink`
    std::vector<detail::Slots*> tables_;
    std::vector<Entity> by_age_;       // scratch for relink
    std::uint32_t skipped_slots_ = 0;  // that only restoring has made room for

    SIM_BRIDGE_FIELDS_EXCEPT(World, (linked_, tables_, by_age_, skipped_slots_), created_)
};

}  // namespace sim_bridge
