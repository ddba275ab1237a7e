#pragma once

#include <uikit/inventory/catalog.hpp>
#include <uikit/inventory/loot.hpp>
#include <uikit/tables/load.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>

// Catalogs and loot tables from CSV, JSON or XLSX files. Errors name the file, line and column. Any
// number of threads may load at once. Link `uikit::tables` for these functions.

namespace uikit {

/// The columns `id`, `name`, `icon`, `category`, `description`, `stack_limit`, `weight` and
/// `price`, each with its usual other headings. Only `id` is required. Add the game's own columns
/// to have them checked, or lay a user's schema file over it with `tables::load_schema`.
[[nodiscard]] tables::Schema item_schema();

/// Makes an item of each row of a table that was loaded with `item_schema`. Each filled cell of
/// another column becomes one of the item's `Properties`, with a date or a list as text. A
/// `keywords` column also fills `Item::keywords`.
Result<Catalog> to_catalog(const tables::Table& table);
/// Reads an item table from a file: `tables::load_table`, then `to_catalog`.
Result<Catalog> load_catalog(std::string_view path, const tables::Schema& schema = item_schema(),
                             const tables::LoadOptions& options = {});

/// Loot tables by the name in their `source` column.
using LootTables = std::map<std::string, LootTable, std::less<>>;

/// The columns of a loot file, which has a row for each `Drop`. `source` names the drop's
/// `LootTable`, and `item`, `count`, `up_to` and `weight` describe the drop. `draws` and `repeats`
/// belong to the loot table, and can be on any of its rows.
[[nodiscard]] tables::Schema loot_schema();

/// Groups the rows of a table that was loaded with `loot_schema`. Refuses items that `catalog`
/// lacks.
Result<LootTables> to_loot_tables(const tables::Table& table, const Catalog& catalog);
/// Reads loot tables from a file: `tables::load_table`, then `to_loot_tables`.
Result<LootTables> load_loot_tables(std::string_view path, const Catalog& catalog,
                                    const tables::Schema& schema = loot_schema(),
                                    const tables::LoadOptions& options = {});

}  // namespace uikit
