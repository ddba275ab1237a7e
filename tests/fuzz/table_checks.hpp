#pragma once

#include <uikit/io/json.hpp>
#include <uikit/tables/load.hpp>

#include <string>

/// Loads `bytes` bare and under a schema with every type. What loads must dump as valid JSON, and
/// with the schema that dump must load as the same rows.
inline void check_table_bytes(const std::string& bytes, const uikit::tables::LoadOptions& options) {
    using namespace uikit::tables;
    static const Schema typed{
        .name = "t",
        .key = "id",
        .columns = {{.name = "id", .type = Type::integer},
                    {.name = "s", .type = Type::text, .unique = true},
                    {.name = "n", .type = Type::number, .default_value = 1, .min = -5},
                    {.name = "b", .type = Type::boolean},
                    {.name = "e", .type = Type::enumeration, .values = {"x", "y"}},
                    {.name = "d", .type = Type::date},
                    {.name = "l", .type = Type::number, .list = true},
                    {.name = "r", .type = Type::reference, .list = true, .target = "t"}}};
    if (const auto bare = parse_table(bytes, "f", {}, options)) {
        const auto json =
            uikit::detail::JsonDocument::parse(bare->to_json(), "dump", {.max_depth = 99});
        UIKIT_ASSERT(json->root().size() == bare->size(), "a dump has every row");
    }
    if (const auto table = parse_table(bytes, "f", typed, options)) {
        const std::string dump = table->to_json();
        UIKIT_ASSERT(parse_table(dump, "dump", typed)->to_json() == dump, "a dump loads the same");
    }
}
