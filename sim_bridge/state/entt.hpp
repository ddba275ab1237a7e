#pragma once

#include <sim_bridge/state/detail/entt_codec.hpp>
#include <sim_bridge/state/names.hpp>
#include <sim_bridge/state/snapshot.hpp>

#include <entt/entity/registry.hpp>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// Include this header with your own EnTT, which the kit does not link. It is tested with 3.16.
namespace sim_bridge {

/// An `entt::registry` that is state. List the components that are state, and use it as any
/// registry. Each is a declared type that can be default-constructed, or an empty tag.
///
///     struct Game {
///         sim_bridge::EnttRegistry<Position, Health, Frozen> registry;
///         SIM_BRIDGE_FIELDS(Game, registry)
///     };
///
/// A snapshot has a row for each entity, so a diff reads `registry.entities[7].Health.points`. A
/// restore also brings back versions, the free list and each pool's order, so views and owning
/// groups visit, and `create` returns, what they would have.
///
/// Components that are not listed stay on the entities that a restore keeps. The context, named
/// pools, `start_from` and the order of a group that owns nothing are not state.
template <class... Components>
class EnttRegistry : public entt::registry {
public:
    // `destroy` visits the pools in the order in which they were made, and a group with an excluded
    // type ends up in another order if that differs. So every registry makes them alike.
    EnttRegistry() { (static_cast<void>(storage<Components>()), ...); }

    /// True during a restore, which removes and adds every listed component with EnTT's signals.
    /// A listener that changes the state must then do nothing.
    [[nodiscard]] bool restoring() const noexcept { return restoring_; }

    /// Names the entities of the registry at `path` in the state, and makes every `entt::entity` a
    /// reference. A path in `fields` starts with its component: `{.name = "Unit.kind"}`.
    static void declare_names(Names& names, std::string_view path = {}, EntityFields fields = {}) {
        fields.pool = "entity";
        if (fields.noun.empty()) fields.noun = "entity";
        fields.number_bits =
            static_cast<std::uint8_t>(std::popcount(entt::entt_traits<entt::entity>::entity_mask));
        names.field("entity", {.row_of = fields.pool, .none = -1});
        names.entities(std::string(path) + (path.empty() ? "entities" : ".entities"),
                       std::move(fields));
    }

private:
    friend struct detail::Codec<EnttRegistry>;

    bool restoring_ = false;
};

}  // namespace sim_bridge
