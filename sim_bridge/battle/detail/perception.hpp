#pragma once

#include <sim_bridge/battle/detail/terrain.hpp>
#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/sim/entity.hpp>
#include <sim_bridge/sim/space/crowd.hpp>
#include <sim_bridge/sim/space/spatial_grid.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/core/parallel_for.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sim_bridge::battle::detail {

/// What the search for an enemy is told of one unit.
struct EnemySearch {
    Entity unit{};
    Circle sight{};
    std::uint32_t guess = 0;  ///< From its last `NearestEnemy`, or anything: it changes no answer.
    Team team = 0;
    bool looks = false;
    bool walks = false;
    bool over_walls = false;
};

struct NearestEnemy {
    static constexpr std::uint32_t nobody = 0xFFFF'FFFF;

    std::uint32_t enemy_slot = nobody;
    std::uint32_t guess = 0xFFFF'FFFF;  ///< A raw radius that will probably hold the next enemy.
};

/// The part of a tick that runs on the executor: each unit's nearest enemy in sight, and where its
/// step takes it. It reads only its own copies.
///
/// Units are handled in waves, so the first can act while other threads still work on the rest.
class Perception {
public:
    /// Call it once. `tie_seed` is that of the battle's own grid.
    void set_teams(std::size_t count, std::uint32_t tie_seed);
    void reserve(std::size_t units);
    /// Call it after a restore, when a map's revision no longer tells whether it has changed.
    void forget_map() noexcept { map_revision_ = 0; }

    /// Before a tick's first `add`. The terrain may change afterwards.
    void begin(const Terrain& terrain);
    /// One that walks is followed by its `Walker`.
    void add(const EnemySearch& search) {
        searches_.emplace_back(search.unit, search.sight, search.guess, search.team, search.looks,
                               search.walks, search.over_walls);
    }
    /// Adds a unit that other teams may pick as their enemy.
    UIKIT_ALWAYS_INLINE void add_target(Vec2 position, std::uint32_t slot, Team team) {
        const SpatialGrid* const own = &targets_[team];
        for (SpatialGrid& grid : targets_) {
            if (&grid != own) grid.add({position, slot});
        }
    }
    void add(const Walker& walker) {
        crowd_.add({terrain_.into_image(walker.position), terrain_.step_into_image(walker.step),
                    walker.radius, walker.pinned});
        ++walkers_;
    }
    /// Comes first, since all units move before any needs its enemy.
    void start_steering(uikit::Executor& executor);
    void start_looking(uikit::Executor& executor);
    /// Whom a team may pick, by slot, from `start_looking` on. A grid for each team spares a unit
    /// in the ranks a look at all of its friends.
    [[nodiscard]] const SpatialGrid& targets_of(Team team) const { return targets_[team]; }

    /// Calls `move(unit, next_position)` for each unit, in the order of adding, and
    /// `prefetch(unit)` a few units earlier.
    template <class Prefetch, class Move>
    void each_move(Prefetch prefetch, Move move) {
        const Vec2* next_position = next_positions_.data();
        std::size_t at = 0;
        for (Wave& wave : waves_) {
            wave.steering.wait();
            for (const std::size_t end = (std::min)(at + wave_size, searches_.size()); at < end;
                 ++at) {
                if (at + ahead < searches_.size()) prefetch(searches_[at + ahead].unit);
                const EnemySearch& search = searches_[at];
                move(search.unit, search.walks ? *next_position++ : search.sight.center);
            }
        }
    }

    /// Calls `act(search, enemy, next_position)` for each unit in the order of adding, and
    /// `prefetch(search, enemy)` a few units earlier.
    template <class Prefetch, class Act>
    void each_search(Prefetch prefetch, Act act) {
        const Vec2* next_position = next_positions_.data();
        std::size_t at = 0;
        for (Wave& wave : waves_) {
            wave.wait();
            for (const std::size_t end = (std::min)(at + wave_size, searches_.size()); at < end;
                 ++at) {
                if (at + ahead < end) prefetch(searches_[at + ahead], enemies_[at + ahead]);
                const EnemySearch& search = searches_[at];
                act(search, enemies_[at], search.walks ? *next_position++ : search.sight.center);
            }
        }
    }

private:
    static constexpr std::size_t wave_size = 1024;
    /// How many units early memory is fetched. A large battle does not fit in the cache.
    static constexpr std::size_t ahead = 8;

    /// So many searches, and so many walkers. No walker is in a later wave than its search.
    struct Wave {
        uikit::ParallelFor looking;
        uikit::ParallelFor steering;

        void wait() {
            steering.wait();
            looking.wait();
        }
    };

    template <class Body>
    void start_waves(uikit::Executor& executor, uikit::ParallelFor Wave::* loop, std::size_t count,
                     Body body);
    void look(std::size_t first, std::size_t end);

    std::vector<EnemySearch> searches_;
    std::vector<SpatialGrid> targets_;
    std::vector<NearestEnemy> enemies_;
    std::vector<Vec2> next_positions_;  // by walker
    Terrain terrain_;
    std::uint32_t map_revision_ = 0;
    Crowd crowd_;
    std::size_t walkers_ = 0;
    std::vector<Wave> waves_;  // last, so that they end before what they read
};

}  // namespace sim_bridge::battle::detail
