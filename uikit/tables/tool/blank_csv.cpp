#include <uikit/core/message.hpp>
#include <uikit/core/spelling.hpp>
#include <uikit/tables/tool/writers.hpp>

#include <algorithm>
#include <vector>

namespace uikit::tables::tool {
namespace {

using namespace uikit::detail;

std::string csv_field(std::string text, char delimiter) {
    // A spreadsheet would run this as a formula. Readers drop the space again.
    if (text.find_first_of("=+-@") == 0) text.insert(0, 1, ' ');
    if (text.find_first_of(concat(delimiter, ",;\t\"\r\n")) == std::string::npos) return text;
    std::string field = "\"";
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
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
    return concat("(list#sep=", column.separators.empty() ? "|" : column.separators, "),", name);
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

std::string blank_csv(const Schema& schema, std::span<const Schema> all) {
    const char delimiter = schema.format.delimiter != 0 ? schema.format.delimiter : ',';
    std::string names = "##var";
    std::string types = "##type";
    std::string comments = "##";
    for (const Column& column : schema.columns) {
        const std::string type =
            luban_type(column, stored_type(column, all), column.name == schema.key);
        names +=
            delimiter + csv_field(column.heading.empty() ? column.name : column.heading, delimiter);
        types += delimiter + csv_field(type, delimiter);
        comments += delimiter + csv_field(describe(column), delimiter);
    }
    const std::size_t above = std::clamp<std::size_t>(schema.format.header_row, 1, 1U << 20U) - 1;
    std::string blank_rows;
    for (std::size_t i = 0; i < above; ++i) blank_rows += "\r\n";
    // Without the byte order mark, Excel reads the file in the system's code page.
    return concat("\xEF\xBB\xBF", blank_rows, names, "\r\n", types, "\r\n", comments, "\r\n");
}

}  // namespace uikit::tables::tool
