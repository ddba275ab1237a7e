#pragma once

#include <tests/inventory/village.hpp>
#include <uikit/save/save_game.hpp>

#include <string>

namespace test {

struct SavedVillage : Village {
    SavedVillage() { save.add_section("bags", inventory.save_section()); }

    std::string text() { return ok(save.to_bytes()); }
    /// The notes, a line each.
    std::string load(const std::string& saved) {
        std::string notes;
        for (const auto& note : ok(save.parse(saved)).notes) notes += note.cause + '\n';
        return notes;
    }

    uikit::SaveGame save;
};

}  // namespace test
