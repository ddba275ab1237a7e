#include <uikit/core/message.hpp>
#include <uikit/tables/load.hpp>
#include <uikit/tables/tool/writers.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <set>
#include <vector>

namespace uikit::tables::tool {
namespace {

using namespace uikit::detail;

using CsvRow = std::vector<std::string>;

// A spreadsheet would run `=A1`, and save `007` or `3-1` as something else. A space in front keeps
// them text, and our readers drop it again. Only a no-break space stops a number.
std::string kept_as_text(std::string_view text) {
    text = trim(text);
    const std::string_view unsigned_part =
        text.substr(std::min(text.find_first_not_of("+-.,($"), text.size()));
    if (unsigned_part.find_first_of("0123456789") == 0) return concat("\xC2\xA0", text);
    return concat(text.find_first_of("=+-@") == 0 ? " " : "", text);
}

std::string csv_field(std::string_view cell, char delimiter) {
    std::string text = kept_as_text(cell);
    // Bare at the start of a file, these could be taken for JSON, XML, Markdown or `sep=;`.
    const bool misleads = text.find_first_of("[{<`") == 0 || fold_name(text).starts_with("sep=");
    if (!misleads && text.find_first_of(concat(delimiter, ",;\t\"\r\n")) == text.npos) return text;
    std::string field = "\"";
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
}

// Puts `rows` at the format's header row, and ends where its data starts.
std::string csv_file(std::vector<CsvRow> rows, const CsvRow& filler, const Format& format) {
    constexpr std::uint32_t last_sheet_row = 1U << 20U;
    const auto rows_above = [&](std::uint32_t row) {
        return std::clamp(row, 1U, last_sheet_row) - 1;
    };
    rows.insert(rows.begin(), rows_above(format.header_row), CsvRow());
    rows.resize(std::max<std::size_t>(rows.size(), rows_above(format.first_data_row)), filler);

    const char delimiter = format.delimiter != 0 ? format.delimiter : ',';
    // Without the byte order mark, Excel reads the file in the system's code page.
    std::string file = "\xEF\xBB\xBF";
    for (const CsvRow& row : rows) {
        for (const std::string& cell : row) {
            if (&cell != row.data()) file += delimiter;
            file += csv_field(cell, delimiter);
        }
        file += "\r\n";
    }
    return file;
}

const std::string& heading_of(const Column& column) {
    return column.heading.empty() ? column.name : column.heading;
}

std::string separators_of(const Column& column) {
    return !column.list ? "" : column.separators.empty() ? "|" : column.separators;
}

std::string luban_type(const Column& column, Type type, bool is_key) {
    std::string name;
    switch (type) {
        case Type::integer: name = "long"; break;
        case Type::number: name = "double"; break;
        case Type::boolean: name = "bool"; break;
        case Type::date: name = "datetime"; break;
        default: name = "string";
    }
    if (!column.list) return column.required || is_key ? name : name + '?';
    return concat("(list#sep=", separators_of(column), "),", name);
}

// Whether the file has every column of the schema, no other column, and no row of data.
Result<> reads_back(const std::string& file, Schema schema) {
    for (Column& column : schema.columns) column.heading = heading_of(column);
    schema.other_columns = OtherColumns::refuse;
    const Result<Table> table = parse_table(file, "the template", schema);
    if (!table) return table.error();
    if (table->empty()) return {};
    return Error(ErrorCode::unsupported, "the template's header would be read as data");
}

// Luban gives a meaning to `#`, `&`, `*`, `!` and more, so a sheet cannot have every heading.
bool luban_understands(const std::string& file, const std::vector<Column>& columns,
                       const Format& format) {
    const Result<Table> table = parse_table(file, "", {.format = format});
    return table && std::ranges::equal(columns, table->schema().columns,
                                       [](const Column& meant, const Column& read) {
                                           return trim(heading_of(meant)) == read.name &&
                                                  separators_of(meant) == read.separators;
                                       });
}

}  // namespace

Type stored_type(const Column& column, std::span<const Schema> schemas) {
    const Column* key = &column;
    for (std::size_t hops = 0; hops < schemas.size() && key->type == Type::reference; ++hops) {
        const auto target = std::find_if(schemas.begin(), schemas.end(), [&](const Schema& schema) {
            return schema.name == key->target;
        });
        if (target == schemas.end()) break;
        for (const Column& candidate : target->columns) {
            if (candidate.name == target->key) key = &candidate;
        }
    }
    const bool by_spelling =
        key->type == Type::reference || (key != &column && key->type != Type::integer);
    return by_spelling ? Type::any : key->type;
}

std::string describe(const Column& column) {
    std::string rules;
    const auto add = [&](const std::string& rule) {
        rules += concat(rules.empty() ? "" : " ", rule, '.');
    };
    if (!column.values.empty()) {
        add("One of " +
            list_names(std::vector<std::string_view>(column.values.begin(), column.values.end())));
    }
    if (!column.target.empty()) add("Refers to " + in_quotes(column.target));
    if (column.min) add("At least " + *column.min.text);
    if (column.max) add("At most " + *column.max.text);
    if (column.unique) add("Unique");
    if (column.default_value && !column.default_value.text->empty())
        add("If empty: " + *column.default_value.text);
    return concat(column.comment, column.comment.empty() || rules.empty() ? "" : "\n", rules);
}

Result<std::string> csv_template(const Schema& schema, std::span<const Schema> all) {
    if (schema.columns.empty()) return Error(ErrorCode::bad_data, "the table has no columns");
    const Format& format = schema.format;
    std::vector<Column> columns;
    std::set<std::string_view> headings;  // two columns may read the same one
    for (const Column& column : schema.columns) {
        if (headings.insert(heading_of(column)).second) columns.push_back(column);
    }

    std::vector<CsvRow> luban{{"##var"}, {"##type"}, {"##"}};
    std::vector<CsvRow> plain(1);
    const std::string mark = format.comment_mark.value_or("#");
    for (const Column& column : columns) {
        const std::string& heading = heading_of(column);
        const std::string type =
            luban_type(column, stored_type(column, all), column.name == schema.key);
        luban[0].push_back(heading);
        luban[1].push_back(type);
        luban[2].push_back(describe(column));
        plain[0].push_back(heading);
        if (mark.empty()) continue;
        plain.push_back(
            {printable(concat(mark, ' ', heading, " (", type, ") ", describe(column)))});
    }

    // Luban takes an empty first cell only where the schema gives that column a type.
    const Column& first = columns.front();
    if (first.type != Type::any || first.list || first.required || first.name == schema.key ||
        columns.size() == 1) {
        std::string file = csv_file(luban, {"##"}, format);
        if (luban_understands(file, columns, format) && reads_back(file, schema)) return file;
    }
    // Readers ignore a `_`, which keeps a heading from marking its row as something else.
    for (std::string& heading : plain[0]) {
        const std::string_view text = trim(heading);
        const bool commented = format.comment_mark && !mark.empty() && text.starts_with(mark);
        if (text.empty() || text.starts_with("##") || (commented && &heading == plain[0].data()))
            heading = concat('_', text);
    }
    if (std::string file = csv_file(plain, {}, format); reads_back(file, schema)) return file;
    std::string bare = csv_file({plain[0]}, {}, format);
    if (const Result<> read = reads_back(bare, schema); !read) return read.error();
    return bare;
}

}  // namespace uikit::tables::tool
