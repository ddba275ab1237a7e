#include <uikit/tables/detail/schema_check.hpp>

#include <uikit/tables/detail/cell_reader.hpp>

#include <algorithm>
#include <set>

namespace uikit::tables::detail {
namespace {

std::vector<std::string> check_column(const Column& column, bool is_key) {
    std::vector<std::string> faults;
    const auto need = [&](bool holds, std::string_view cause) {
        if (!holds) faults.emplace_back(cause);
    };
    const Type type = column.type;
    const bool ordered = type == Type::integer || type == Type::number || type == Type::date;
    need(!column.name.empty(), "a column needs a name");
    need(ordered || (!column.min && !column.max),
         "only integers, numbers and dates have a min or max");
    need(type != Type::enumeration || !column.values.empty(), "an enum needs its \"values\"");
    need(type == Type::enumeration || column.values.empty(), "only an enum has \"values\"");
    need(type != Type::reference || !column.target.empty(), "a reference needs a \"target\" table");
    need(type == Type::reference || column.target.empty(), "only a reference has a \"target\"");
    need(column.list || column.separators.empty(), "only a list has \"separators\"");
    need(!column.required || !column.default_value, "a required column cannot have a default");
    need(!is_key || (!column.list && !column.default_value),
         "the key cannot be a list or have a default");
    std::set<std::string_view> values;
    for (const std::string& value : column.values) {
        need(!trim(value).empty(), "an enum's value cannot be empty");
        need(values.insert(value).second,
             concat("the value ", in_quotes(value), " is listed twice"));
    }
    if (!faults.empty() || type == Type::reference) return faults;

    TableData trial;
    trial.schema.columns = {column};
    trial.columns = {{.type = type, .choices = std::make_shared<Choices>(column.values)}};
    return CellReader(trial, 0, {}).faults();
}

}  // namespace

std::vector<SchemaFault> check_schema(const Schema& schema) {
    std::vector<SchemaFault> faults;
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < schema.columns.size(); ++i) {
        const Column& column = schema.columns[i];
        if (!names.insert(column.name).second) faults.push_back({i, "two columns have this name"});
        for (std::string& cause : check_column(column, column.name == schema.key)) {
            faults.push_back({i, std::move(cause)});
        }
    }
    const auto need_column = [&](std::string_view role, const std::string& name) {
        const bool from_file = schema.columns.empty() || schema.other_columns == OtherColumns::keep;
        if (from_file || names.contains(name)) return;
        constexpr std::size_t most_hints = 20;  // each searches every name
        std::vector<std::string_view> known;
        if (faults.size() < most_hints) known.assign(names.begin(), names.end());
        faults.push_back({{},
                          concat(role, ' ', in_quotes(name), " is not one of the columns",
                                 suggestion(name, known))});
    };
    if (!schema.key.empty()) need_column("the key", schema.key);
    for (const std::vector<std::string>& group : schema.unique_together) {
        if (group.empty()) faults.push_back({{}, "a unique group needs a column"});
        for (const std::string& name : group) need_column("the unique column", name);
    }

    const Format& format = schema.format;
    if (format.decimal != 0 && format.decimal != '.' && format.decimal != ',') {
        faults.push_back({{}, R"(the decimal mark must be "." or ",")"});
    }
    if (format.delimiter == '"' || format.delimiter == '\n' || format.delimiter == '\r' ||
        static_cast<unsigned char>(format.delimiter) >= 0x80) {
        faults.push_back({{}, "the delimiter must be ASCII, and not a quote or a line break"});
    }
    if (format.last_data_row > 0 &&
        format.last_data_row < std::max(format.first_data_row, format.header_row))
        faults.push_back({{}, R"("last_data_row" is above "first_data_row" or "header_row")"});
    return faults;
}

}  // namespace uikit::tables::detail
