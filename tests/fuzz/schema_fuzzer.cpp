#include <tests/fuzz/fuzzer.hpp>
#include <uikit/io/json.hpp>
#include <uikit/tables/load.hpp>

#include <string>

namespace {

namespace tables = uikit::tables;

/// One row, with a 1 in each required column and the rest left to their defaults.
uikit::Result<std::string> table_for(const tables::Schema& schema) {
    std::string header = "extra";
    std::string row = "1";
    for (const tables::Column& column : schema.columns) {
        header += ',' + (column.heading.empty() ? column.name : column.heading);
        row += column.required || column.name == schema.key ? ",1" : ",";
    }
    return header + '\n' + row + '\n';
}

void check_dump(const tables::Table& table) {
    const auto json = uikit::detail::JsonDocument::parse(table.to_json(), "dump");
    UIKIT_ASSERT(json && json->root().size() == table.size(), "a dump has every row");
}

}  // namespace

void fuzz(std::string_view input) {
    const tables::Schema base{.key = "id",
                              .columns = {{.name = "id", .type = tables::Type::integer}}};
    if (const auto merged = tables::parse_schema(input, "s", base)) {
        if (const auto table = tables::parse_table(*table_for(*merged), "f", *merged)) {
            check_dump(*table);
        }
    }
    if (const auto schemas = tables::parse_schemas(input, "s")) {
        const auto source = [](const tables::Schema& schema) { return table_for(schema); };
        (void)tables::parse_tables(source, *schemas);
    }
}
