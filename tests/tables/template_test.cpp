#include <tests/tables/support.hpp>
#include <uikit/core/random.hpp>
#include <uikit/tables/tool/writers.hpp>
#include <uikit/text/spelling.hpp>

#include <array>
#include <set>
#include <vector>

namespace tables_test {
namespace {

constexpr std::array awkward_headings{
    "a,b",        "c;d",      "e\tf",  "g|h",      "say \"hi\"", "\"",      "two\nlines",
    "cr\r\nlf",   "=SUM(A1)", "+x",    "-y",       "@z",         "#",       "# of uses",
    "#note",      "##",       "##var", "## total", "##type",     "// old",  "  padded ",
    "名称",       "Größe",    "😀",    "1",        "007",        "2.5",     "-3",
    "2024-03-15", "true",     "int",   "string",   "list,int",   "bool?",   "*crit",
    "!sure",      "[a",       "a]",    "[]",       "{\"k\"",     "$type",   "__kind",
    "R&D",        "x#sep=|",  "n#1",   "m@il",     "back\\",     "sep=;",   "<html>",
    "```",        "---",      "null",  "#N/A",     "Total",      "'quoted'"};
constexpr std::array usual_headings{"id", "name", "price", "Max Stack", "icon", "kind", "tags"};

struct Sample {
    Type type;
    std::array<const char*, 3> cells;
};
constexpr std::array<Sample, 8> samples{{
    {Type::any, {"oak", "ash", "elm"}},
    {Type::integer, {"11", "-4", "9007199254740993"}},
    {Type::number, {"2.5", "8", "-0.25"}},
    {Type::boolean, {"true", "false", "true"}},
    {Type::text, {"Lamp", "金币 \"old\"", "Oil"}},
    {Type::enumeration, {"red", "sky blue", "green"}},
    {Type::date, {"2024-03-15", "2025-01-02", "1999-12-31"}},
    {Type::reference, {"wolf", "bear", "rat"}},
}};

template <class T, std::size_t Size>
T any_of(uikit::Random& random, const std::array<T, Size>& choices) {
    return choices[random.below(Size)];
}

Schema random_schema(uikit::Random& random) {
    Schema schema{.name = "things"};
    const auto awkwardness = random.below(4);
    std::set<std::string> taken;
    for (auto wanted = 1 + random.below(5); schema.columns.size() < wanted;) {
        const std::string heading = random.below(3) < awkwardness ? any_of(random, awkward_headings)
                                                                  : any_of(random, usual_headings);
        if (!taken.insert(uikit::detail::fold_name(heading)).second) continue;
        Column column{.name = heading,
                      .type = any_of(random, samples).type,
                      .list = random.below(4) == 0,
                      .required = random.below(3) == 0,
                      .comment = random.below(2) == 0 ? "" : any_of(random, awkward_headings)};
        if (random.below(3) == 0)
            column.heading = std::exchange(column.name, "c" + std::to_string(taken.size()));
        if (column.type == Type::enumeration) column.values = {"red", "green", "sky blue"};
        if (column.type == Type::reference) column.target = "foes";
        if (column.list)
            column.separators = any_of(random, std::array{"", "", ";", "、", "&", ")"});
        schema.columns.push_back(column);
    }
    const Column& key = schema.columns[random.below(schema.columns.size())];
    if (!key.list && key.type != Type::boolean && random.below(2) == 0) schema.key = key.name;
    schema.other_columns = static_cast<OtherColumns>(random.below(3));
    schema.format.delimiter = any_of(random, std::array{'\0', '\0', ';', '\t', '|'});
    if (random.below(4) == 0) schema.format.header_row = any_of(random, std::array{1U, 3U});
    if (random.below(4) == 0) schema.format.first_data_row = any_of(random, std::array{4U, 12U});
    if (random.below(4) == 0)
        schema.format.comment_mark = any_of(random, std::array{"", "#", "//"});
    return schema;
}

// Where a spreadsheet would find each cell's first character.
std::string first_characters(std::string_view file, char delimiter) {
    std::string found;
    bool quoted = false;
    bool at_start = true;
    for (const char c : file.substr(3)) {
        if (c == '"') {
            quoted = !quoted;
        } else if (!quoted && (c == delimiter || c == '\n')) {
            at_start = true;
        } else if (std::exchange(at_start, false)) {
            found += c;
        }
    }
    return found;
}

// What a designer types into one cell. An optional column has one left empty.
std::vector<std::string> items_for(const Schema& schema, std::size_t position, std::size_t row) {
    const Column& column = schema.columns[position];
    const auto& cells = samples[static_cast<std::size_t>(column.type)].cells;
    const bool optional = !column.required && column.name != schema.key;
    if (optional && position == row && schema.columns.size() > 1) return {};
    if (column.list) return {cells[row], cells[(row + 1) % 3]};
    return {cells[row]};
}

std::string typed_row(const Schema& schema, std::size_t row, char delimiter) {
    std::string line;
    for (std::size_t position = 0; position < schema.columns.size(); ++position) {
        const std::string& separators = schema.columns[position].separators;
        std::string cell;
        for (const std::string& item : items_for(schema, position, row)) {
            if (!cell.empty()) cell += separators.empty() ? "|" : separators;
            for (const char c : item) cell.append(c == '"' ? 2 : 1, c);
        }
        if (position > 0) line += delimiter;
        line.append("\"").append(cell).append("\"");
    }
    return line + "\r\n";
}

TEST_CASE("a filled template reads back whole, whatever the headings, types and format") {
    uikit::Random random(18);
    int luban_files = 0;
    constexpr int rounds = 400;
    for (int round = 0; round < rounds; ++round) {
        const Schema schema = random_schema(random);
        const char delimiter = schema.format.delimiter != 0 ? schema.format.delimiter : ',';
        CAPTURE(round);
        std::string file = test::ok(tool::csv_template(schema, {&schema, 1}));
        CHECK(first_characters(file, delimiter).find_first_of("=+-@0123456789") == file.npos);

        const bool luban = file.find(std::string("\n##type") + delimiter) != file.npos;
        luban_files += luban ? 1 : 0;
        const std::size_t rows = 1 + random.below(3);
        for (std::size_t row = 0; row < rows; ++row)
            file.append(luban ? 1 : 0, delimiter).append(typed_row(schema, row, delimiter));
        CAPTURE(file);

        const Table table = table_of(file, schema);
        REQUIRE(table.size() == rows);
        REQUIRE(table.schema().columns.size() == schema.columns.size());
        for (const Row& row : table) {
            for (std::size_t position = 0; position < schema.columns.size(); ++position) {
                std::vector<std::string> read;
                const Cell cell = row[position];
                for (const Cell& item : cell) read.push_back(item.to_string());
                if (read.empty() && !cell.empty()) read.push_back(cell.to_string());
                REQUIRE(read == items_for(schema, position, row.index()));
            }
        }
    }
    CHECK(luban_files > rounds / 4);
    CHECK(luban_files < rounds * 3 / 4);
}

TEST_CASE("a heading that Luban would misread gets a plain header, with the rules as notes") {
    const Schema schema{
        .key = "id",
        .columns = {{.name = "id", .type = Type::integer},
                    {.name = "uses", .type = Type::integer, .min = 1, .heading = "# of uses"}}};
    CHECK(test::ok(tool::csv_template(schema, {&schema, 1})) ==
          "\xEF\xBB\xBFid,# of uses\r\n# id (long)\r\n# # of uses (long?) At least 1.\r\n");
}

TEST_CASE("a first heading of # is a column when the schema reads it") {
    const Schema schema{.columns = {{.name = "rank", .heading = "#"}, {.name = "name"}}};
    CHECK(rows_of(test::ok(tool::csv_template(schema, {&schema, 1})) + ",Lamp\r\n", schema) ==
          "{'rank':'','name':'Lamp'}");
}

TEST_CASE("a heading that names a type may stand over one row of words") {
    CHECK(rows_of("int\noak\n", {.columns = {{.name = "int"}}}) == "{'int':'oak'}");
}

TEST_CASE("a schema that no file could satisfy gets no template") {
    const Schema schema{
        .columns = {{.name = "a", .heading = "hp"}, {.name = "b", .heading = "HP"}}};
    CHECK(test::refusal(tool::csv_template(schema, {&schema, 1})) == Containing{"repeats"});
}

}  // namespace
}  // namespace tables_test
