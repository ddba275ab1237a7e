#pragma once

#include <demo_app/game/language.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/inventory/catalog.hpp>
#include <uikit/inventory/loot.hpp>
#include <uikit/inventory/trade.hpp>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace sim_bridge::battle {
struct Rules;
}

namespace demo {

/// Something that the player must have done so many times: see `PlayerStats`.
struct Goal {
    std::string stat{};
    uikit::Count count = 0;
};

struct Quest {
    std::string id{};
    std::string title{};
    std::string task{};
    Goal goal{};
    uikit::Amount reward{};
    std::string after{};  ///< The quest that must be claimed before this one appears.
};

struct Letter {
    std::string id{};
    std::string sender{};
    std::string subject{};
    std::string body{};
    Goal arrives{};
};

struct Scenario {
    std::string id{};  ///< Its file in the battle folder, without `.json`.
    std::shared_ptr<const sim_bridge::battle::Rules> rules{};
};

/// Everything that designers decide.
struct Content {
    Translators translators{};
    uikit::Catalog catalog{};
    uikit::ItemId gold{};
    std::vector<uikit::ItemId> guest_items{};  ///< Those of the table that `--items` names.
    /// By source: "start", "shop", "mail:" and a letter's id, or the id of a chest.
    std::map<std::string, uikit::LootTable, std::less<>> loot{};
    std::vector<uikit::Recipe> recipes{};
    std::vector<Quest> quests{};
    std::vector<Letter> letters{};
    std::vector<Scenario> scenarios{};  ///< The catalog has all of their loot.

    /// Takes newly loaded tables. Items keep their ids, and the bags follow the catalog at once.
    /// Call `Game::follow_content` next.
    void reload(Content loaded);

    /// In the current language.
    [[nodiscard]] std::string_view name_of(uikit::ItemId item) const;
    [[nodiscard]] std::string_view description_of(uikit::ItemId item) const;
    [[nodiscard]] static std::string_view category_title(std::string_view category);
    /// From 0, common, to 4, legendary.
    [[nodiscard]] int rarity_of(uikit::ItemId item) const;
    /// Empty when no row names the source.
    [[nodiscard]] uikit::LootTable loot_of(std::string_view source) const;
};

struct ContentFiles {
    std::string folder{};  ///< Holds the game's own tables.
    std::string items{};   ///< One more item table, whose rows win over the game's of the same id.
    std::string schema{};  ///< For `items`.
    std::string encoding{};  ///< Of `items`. It overrules the schema's.
};

/// Reads and checks every table. `progress` hears a part from 0 to 1, and returns false to give up.
/// Safe on any thread.
uikit::Result<std::shared_ptr<Content>> load_content(const ContentFiles& files,
                                                     uikit::CallbackRef<bool(double)> progress);

}  // namespace demo
