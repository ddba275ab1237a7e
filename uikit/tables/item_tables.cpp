#include <uikit/inventory/item_tables.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/property_source.hpp>
#include <uikit/io/problems.hpp>
#include <uikit/tables/detail/table_data.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>

namespace uikit {
namespace {

using tables::Type;
using tables::detail::TableData;

/// A user's schema file may have given a column another type.
Result<> check_columns(const tables::Table& table, const tables::Schema& wanted) {
    for (const tables::Column& column : wanted.columns) {
        const auto index = table.column(column.name);
        const tables::Column* found = index ? &table.schema().columns[*index] : nullptr;
        const bool suits = found != nullptr && !found->list &&
                           (column.type == Type::text || found->type == column.type ||
                            (column.type == Type::number && found->type == Type::integer));
        if (!suits) {
            return Error(TableData::of(table).origin.whole(),
                         "the schema must have the column " + detail::in_quotes(column.name) +
                             ", with the type that the kit gives it");
        }
    }
    return {};
}

std::string cell_text(const tables::Cell& cell) {
    return cell.empty() ? std::string() : cell.to_string();
}

/// Some tools write the id 1001 as 1001.0, which must not orphan what players have saved.
std::string item_key(const tables::Cell& cell) {
    std::string key = cell_text(cell);
    const std::size_t digits = key.find_first_not_of("0123456789");
    if (digits != std::string::npos && digits > 0 && key.substr(digits) == ".0") key.erase(digits);
    return key;
}

Count count_or(const tables::Cell& cell, Count fallback) {
    return cell.empty() ? fallback : cell.integer();
}

Properties::Value property_of(const tables::Cell& cell) {
    switch (cell.type()) {
        case Type::integer: return cell.integer();
        case Type::number: return cell.number();
        case Type::boolean: return cell.boolean();
        default: return cell.to_string();
    }
}

/// Keywords are outside the schema, so that they may be text or a list, and stay a property too.
bool holds_keywords(std::string_view heading) {
    return std::ranges::any_of(std::array{"keywords", "keyword", "关键词", "关键字"},
                               [&](const char* name) { return detail::same_name(heading, name); });
}

Drop drop_of(const tables::Row& row, const Catalog& catalog, detail::Problems& problems) {
    const std::string key = item_key(row["item"]);
    const Drop drop{catalog.find(key), count_or(row["count"], 1), count_or(row["up_to"], 0),
                    static_cast<std::uint32_t>(row["weight"].integer())};
    if (!key.empty() && !drop.item) {
        problems.add(row["item"].place(), "there is no item " + detail::in_quotes(key));
    } else if (key.empty() && drop.weight == 0) {
        problems.add(row["item"].place(), "a row needs an item, or a weight for drawing nothing");
    }
    if (!row["up_to"].empty() && drop.up_to < drop.count) {
        problems.add(row["up_to"].place(),
                     detail::concat(drop.up_to, " is less than the count, ", drop.count));
    }
    return drop;
}

}  // namespace

tables::Schema item_schema() {
    const auto text = [](const char* name, std::vector<std::string> aliases) {
        return tables::Column{.name = name, .type = Type::text, .aliases = std::move(aliases)};
    };
    return {.name = "items",
            .key = "id",
            .columns =
                {text("id", {"item_id", "key", "编号"}),
                 text("name",
                      {"display_name", "name", "item_name", "identifier", "title", "名称", "名字"}),
                 text("icon", {"sprite", "image", "图标"}),
                 text("category", {"category_id", "type", "item_type", "kind", "类型", "分类"}),
                 text("description", {"desc", "描述"}),
                 {.name = "stack_limit",
                  .type = Type::integer,
                  .min = 1,
                  .aliases = {"stack_size", "max_stack", "max_stack_size", "stack", "堆叠上限"}},
                 {.name = "weight",
                  .type = Type::number,
                  .min = 0,
                  .max = 1'000'000'000,
                  .aliases = {"重量"}},
                 {.name = "price", .type = Type::integer, .min = 0, .aliases = {"cost", "价格"}}},
            .other_columns = tables::OtherColumns::keep};
}

Result<Catalog> to_catalog(const tables::Table& table) {
    const tables::Schema usual = item_schema();
    if (const auto suits = check_columns(table, usual); !suits) return suits.error();
    const std::vector<tables::Column>& columns = table.schema().columns;
    const TableData& data = TableData::of(table);
    const auto shared = std::make_shared<detail::PropertyColumns>();
    shared->file = data.origin.file;
    std::vector<std::size_t> own_columns;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (tables::detail::column_named(usual, columns[index].name)) continue;
        own_columns.push_back(index);
        shared->styles.emplace(columns[index].name, data.columns[index].numbers);
    }
    // In the order that `Properties` keeps, so that each `set` appends.
    std::ranges::sort(own_columns, {},
                      [&](std::size_t index) -> auto& { return columns[index].name; });
    const auto keywords = std::ranges::find_if(
        own_columns, [&](std::size_t index) { return holds_keywords(columns[index].name); });

    Catalog catalog;
    detail::Problems problems;
    for (const tables::Row& row : table) {
        Item item{.key = item_key(row["id"]),
                  .name = cell_text(row["name"]),
                  .icon = cell_text(row["icon"]),
                  .category = cell_text(row["category"]),
                  .description = cell_text(row["description"]),
                  .stack_limit = count_or(row["stack_limit"], unlimited),
                  .weight = row["weight"].number(),
                  .price = row["price"].integer()};
        if (keywords != own_columns.end()) item.keywords = cell_text(row[*keywords]);
        const auto source =
            std::make_shared<detail::PropertySource>(detail::PropertySource{item.key, shared});
        item.properties = Properties(source);
        for (const std::size_t index : own_columns) {
            const tables::Cell cell = row[index];
            if (!cell.empty()) item.properties.set(columns[index].name, property_of(cell));
            if (data.is_failed_formula(data.at(row.index(), index)))
                source->formula_errors.push_back(cell.to_string());
        }
        if (const auto added = catalog.add(std::move(item)); !added) {
            problems.add(row.place(), added.error().message());
        }
    }
    return problems.or_value(std::move(catalog));
}

Result<Catalog> load_catalog(std::string_view path, const tables::Schema& schema,
                             const tables::LoadOptions& options) {
    const auto table = tables::load_table(path, schema, options);
    if (!table) return table.error();
    return to_catalog(*table);
}

tables::Schema loot_schema() {
    return {.name = "loot",
            .columns =
                {{.name = "source",
                  .type = Type::text,
                  .required = true,
                  .aliases = {"table", "bag", "shop"}},
                 {.name = "item", .type = Type::text, .aliases = {"item_id"}},
                 {.name = "count", .type = Type::integer, .min = 1, .aliases = {"min", "amount"}},
                 {.name = "up_to", .type = Type::integer, .min = 1, .aliases = {"max"}},
                 {.name = "weight", .type = Type::integer, .min = 0, .max = UINT32_MAX},
                 {.name = "draws",
                  .type = Type::integer,
                  .min = 0,
                  .max = 100'000,
                  .aliases = {"rolls"}},
                 {.name = "repeats", .type = Type::boolean}},
            .other_columns = tables::OtherColumns::refuse};
}

Result<LootTables> to_loot_tables(const tables::Table& table, const Catalog& catalog) {
    if (const auto suits = check_columns(table, loot_schema()); !suits) return suits.error();
    LootTables loot;
    detail::Problems problems;
    std::map<std::pair<std::string, std::string_view>, std::string> settings;
    for (const tables::Row& row : table) {
        const std::string source = item_key(row["source"]);
        const auto sets = [&](std::string_view column) {
            if (row[column].empty()) return false;
            const std::string value = row[column].to_string();
            const std::string& first = settings.try_emplace({source, column}, value).first->second;
            if (first != value) {
                problems.add(row[column].place(),
                             detail::concat("an earlier row of ", detail::in_quotes(source),
                                            " says ", first));
            }
            return true;
        };
        LootTable& drops = loot[source];
        drops.drops.push_back(drop_of(row, catalog, problems));
        if (sets("draws")) drops.draws = static_cast<std::uint32_t>(row["draws"].integer());
        if (sets("repeats")) drops.repeats = row["repeats"].boolean();
    }
    return problems.or_value(std::move(loot));
}

Result<LootTables> load_loot_tables(std::string_view path, const Catalog& catalog,
                                    const tables::Schema& schema,
                                    const tables::LoadOptions& options) {
    const auto table = tables::load_table(path, schema, options);
    if (!table) return table.error();
    return to_loot_tables(*table, catalog);
}

}  // namespace uikit
