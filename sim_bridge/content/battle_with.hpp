#pragma once

#include <sim_bridge/battle/agent.hpp>
#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle/state_with.hpp>
#include <sim_bridge/content/scenario.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace sim_bridge::battle {

/// The stock battle with a game's own state, system and leaves. It is a `Battle` wherever one is
/// read, and a sim of its own to the timeline, so snapshots, replays, the sync test and the
/// inspector all have the addon's fields, under `addon`.
///
///     struct Morale {
///         static constexpr std::string_view name = "my_game.battle";  // for its replays
///         std::array<std::int32_t, 2> losses{};
///         SIM_BRIDGE_FIELDS(Morale, losses)
///     };
///
/// All else is optional:
///
///     static constexpr std::uint32_t version = 1;  // raise it when a tick's result changes
///     explicit Morale(World& world);               // for an `EntityTable` of its own
///
///     // Pass this to `load_scenario`. A leaf finds its state with `agent.addon<Morale>()`.
///     static void add_leaves(Leaves<Agent>& leaves, const Rules& rules);
///     void step(Agent& scenario);          // each tick, after the trees and before strikes land
///     void observe(const Battle& battle);  // at the end of each tick, with all of its events
///     void declare_names(Names& names) const;
template <class Addon>
class BattleWith : public Battle {
    static constexpr AddLeaves own_leaves() {
        if constexpr (requires { &Addon::add_leaves; }) return &Addon::add_leaves;
        return nullptr;
    }
    static constexpr std::uint32_t own_version() {
        if constexpr (requires { Addon::version; }) return Addon::version;
        return 1;
    }

public:
    static constexpr std::string_view name = Addon::name;
    static constexpr std::uint32_t version = own_version();

    /// A `Setup` whose rules, when a replay restores them, are loaded with the addon's leaves.
    struct StoredSetup : Setup {
        StoredSetup() : Setup{std::make_shared<Rules>(Rules{.add_leaves = own_leaves()})} {}
        explicit StoredSetup(Setup given) : Setup(std::move(given)) {}

        template <class Self, class Visit>
        friend auto declare_fields(Tag<StoredSetup>, Self& self, Visit&& visit) {
            std::conditional_t<std::is_const_v<Self>, const Setup, Setup>& stock = self;
            return declare_fields(Tag<Setup>{}, stock, visit);
        }
    };

    /// As `Battle::create`.
    static uikit::Result<BattleWith> create(Setup setup) {
        const auto make = [](Setup given) -> std::unique_ptr<detail::State> {
            return std::make_unique<State>(std::move(given));
        };
        uikit::Result<Battle> stock = create_with(std::move(setup), make, own_leaves());
        if (!stock) return stock.error();
        return BattleWith(*std::move(stock));
    }

    [[nodiscard]] const Addon& addon() const noexcept { return state().addon; }

    [[nodiscard]] StoredSetup setup() const { return StoredSetup(Battle::setup()); }
    [[nodiscard]] auto& state() noexcept { return static_cast<State&>(Battle::state()); }
    [[nodiscard]] const auto& state() const noexcept {
        return static_cast<const State&>(Battle::state());
    }
    void declare_names(Names& names) const {
        Battle::declare_names(names);
        if constexpr (requires { &Addon::declare_names; }) addon().declare_names(names);
    }

private:
    using State = detail::StateWith<Addon>;

    // Hides the stock battle's, whose versions are not this sim's. GCC 12 would find a deleted one.
    static void migrate_setup() {}

    explicit BattleWith(Battle stock) noexcept : Battle(std::move(stock)) {}
};

}  // namespace sim_bridge::battle
