#pragma once

#include <sim_bridge/state/fields.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace sim_bridge {

/// A line of text that a game recorded with a tick, such as why a unit gave up its target.
/// `Namer::entity(table, *entity)` gives the entity that it is about.
struct Note {
    std::string
        table{};  ///< The entity's table. Empty for the first that the game's names declare.
    std::optional<std::uint64_t> entity{};  ///< Its id. Empty in a note about the whole game.
    std::string text{};

    SIM_BRIDGE_FIELDS(Note, table, entity, text)
};

}  // namespace sim_bridge
