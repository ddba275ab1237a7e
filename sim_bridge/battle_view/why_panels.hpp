#pragma once

#include <sim_bridge/battle_view/wording.hpp>

// Threads: draw only on the thread that runs ImGui, which must also own the battle.

// Dear ImGui panels that say why the stock battle is as it is. Each draws into the current window,
// keeps no state, and draws nothing for an entity that has gone.
namespace sim_bridge::battle_view {

/// What the unit cannot do, and who stops it for how long.
void draw_restraints(const Wording& words, Entity unit);
/// The attributes of a unit, a weapon or a projectile, each with its base and its sources.
void draw_attributes(const Wording& words, Entity entity);
/// A unit's state machine, with the state that it is in and since when.
void draw_activity(const Wording& words, Entity unit);
/// The live trees of a unit or of `Battle::mode`, with each node's status.
void draw_trees(const Wording& words, Entity entity);
/// All that would go with the entity: what it owns, and what is attached to it.
void draw_ownership(const Wording& words, Entity entity);
/// How a hit or a heal came to its amount: each input, then each step with its values filled in.
void draw_working(const Wording& words, const battle::Working& working);

/// A unit's restraints, attributes, state, trees and ownership, in sections.
void draw_why(const Wording& words, Entity unit);

}  // namespace sim_bridge::battle_view
