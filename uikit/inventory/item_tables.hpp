#pragma once

#include <uikit/inventory/catalog.hpp>
#include <uikit/inventory/loot.hpp>
#include <uikit/tables/load.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>

// Threads: any number may load at once.

/// Catalogs and loot tables from CSV, JSON or XLSX files. Errors name the file, line and column.
namespace uikit {

/// The columns `id`, `name`, `icon`, `category`, `description`, `stack_limit`, `weight` and
/// `price`, each with its usual other headings. Only `id` is required. Add the game's own columns
/// to have them checked, or lay a user's schema file over it with `tables::load_schema`.
[[nodiscard]] tables::Schema item_schema();

/// An item for each row. Any other column's cell that is not empty becomes one of its properties,
/// with a date or a list as text. `table` must have the columns of `item_schema`.
Result<Catalog> to_catalog(const tables::Table& table);
Result<Catalog> load_catalog(std::string_view path, const tables::Schema& schema = item_schema(),
                             const tables::LoadOptions& options = {});

using LootTables = std::map<std::string, LootTable, std::less<>>;

/// A row for each `Drop`: `source` names its table, and `item`, `count`, `up_to` and `weight` are
/// the drop's. `draws` and `repeats` are the table's, and can be on any of its rows.
[[nodiscard]] tables::Schema loot_schema();

/// Refuses items that `catalog` lacks. `table` must have the columns of `loot_schema`.
Result<LootTables> to_loot_tables(const tables::Table& table, const Catalog& catalog);
Result<LootTables> load_loot_tables(std::string_view path, const Catalog& catalog,
                                    const tables::Schema& schema = loot_schema(),
                                    const tables::LoadOptions& options = {});

}  // namespace uikit
