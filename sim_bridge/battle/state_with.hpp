#pragma once

#include <sim_bridge/battle/agent.hpp>
#include <sim_bridge/battle/detail/state.hpp>

#include <concepts>
#include <string>
#include <utility>

// Internal, shared with `BattleWith` in the content library.
namespace sim_bridge::battle::detail {

/// The stock battle's state with a game's own, which snapshots hold as one more field: `addon`.
template <class Addon>
struct StateWith final : State {
    explicit StateWith(Setup given) : State(std::move(given)), addon(make_addon(world)) {}

    void* find_addon(const char* tag) override {
        return tag == &addon_tag<Addon> ? &addon : nullptr;
    }
    void step_addon(Agent& scenario, Checkpoint checkpoint) override {
        if constexpr (requires { &Addon::step; }) {
            addon.step(scenario);
            checkpoint("addon");
        }
    }
    void let_addon_observe(const Battle& battle) override {
        if constexpr (requires { &Addon::observe; }) addon.observe(battle);
    }

    template <class Self, class Visit>
    friend auto declare_fields(Tag<StateWith>, Self& self, Visit&& visit) {
        std::conditional_t<std::is_const_v<Self>, const State, State>& stock = self;
        return declare_fields(Tag<State>{}, stock,
                              [&](const char* type, const char* names, auto&... fields) {
                                  return visit(type, with_addon(names), fields..., self.addon);
                              });
    }

    Addon addon;

private:
    static Addon make_addon(World& entities) {
        if constexpr (!std::is_aggregate_v<Addon> && std::constructible_from<Addon, World&>) {
            return Addon(entities);
        } else {
            return Addon{};
        }
    }
    static const char* with_addon(const char* names) {
        static const std::string all = std::string(names) + ", addon";
        return all.c_str();
    }
};

}  // namespace sim_bridge::battle::detail
