#include <uikit/tables/detail/header.hpp>

#include <algorithm>
#include <array>

namespace uikit::tables::detail {
namespace {

// `var` for a row that starts with `##var`, and "" for a bare `##`.
std::optional<std::string> luban_tag(const Grid& grid, std::size_t row) {
    const std::string_view first = trim(grid.text(grid.cells_of(row).front()));
    if (!first.starts_with("##")) return std::nullopt;
    return fold_name(first.substr(2));
}

// The value of `key` in `name#key=value#other=value`. Old files part options with `&`.
std::string_view luban_option(std::string_view text, std::string_view key) {
    for (const char mark : {'#', '&'}) {
        const std::string prefix = concat(mark, key, '=');
        const std::size_t at = text.find(prefix);
        if (at == text.npos) continue;
        const std::string_view value = text.substr(at + prefix.size());
        return value.substr(0, value.find_first_of("#&", 1));
    }
    return {};
}

std::string_view without_brackets(std::string_view text) {
    text = trim(text);
    const bool enclosed = text.starts_with('(') && text.ends_with(')');
    return enclosed ? text.substr(1, text.size() - 2) : text;
}

// Takes `list,` or `(array#sep=|),` off the front of a type.
void take_luban_container(std::string_view& type, Column& column) {
    const std::size_t comma = type.find(',', type.starts_with('(') ? type.find(')') : 0);
    if (comma == type.npos) return;
    const std::string_view container = without_brackets(type.substr(0, comma));
    const std::string name = fold_name(luban_name(container));
    if (name != "list" && name != "array" && name != "set") return;
    column.list = true;
    if (column.separators.empty()) column.separators = luban_option(container, "sep");
    type = without_brackets(type.substr(comma + 1));
}

void apply_luban_range(std::string_view range, Column& column) {
    range = without_brackets(range);
    const std::size_t comma = range.find(',');
    if (!range.starts_with('[') || !range.ends_with(']') || comma == range.npos) return;
    const std::string_view low = trim(range.substr(1, comma - 1));
    const std::string_view high = trim(range.substr(comma + 1, range.size() - comma - 2));
    if (!low.empty()) column.min = std::string(low);
    if (!high.empty()) column.max = std::string(high);
}

// Enumerations, structures and maps are defined outside the sheet, so their cells stay untyped.
void apply_luban_type(std::string_view text, Column& column) {
    struct Known {
        std::string_view name;
        Type type;
        const char* blank = nullptr;
        std::int64_t min = 0;
        std::int64_t max = 0;
    };
    constexpr std::array<Known, 10> known{{
        {"bool", Type::boolean, "false"},
        {"byte", Type::integer, "0", 0, UINT8_MAX},
        {"short", Type::integer, "0", INT16_MIN, INT16_MAX},
        {"int", Type::integer, "0", INT32_MIN, INT32_MAX},
        {"long", Type::integer, "0"},
        {"float", Type::number, "0"},
        {"double", Type::number, "0"},
        {"string", Type::text, ""},
        {"text", Type::text, ""},
        {"datetime", Type::date},
    }};
    text = trim(text);
    take_luban_container(text, column);
    std::string name = fold_name(luban_name(text));
    if (name.ends_with('!')) name.pop_back();
    const bool nullable = name.ends_with('?');
    if (nullable) name.pop_back();

    const auto found =
        std::find_if(known.begin(), known.end(), [&](const Known& k) { return k.name == name; });
    if (found == known.end()) return;
    column.type = found->type;
    if (found->max != 0) {
        column.min = found->min;
        column.max = found->max;
    }
    const std::string_view range = luban_option(text, "range");
    apply_luban_range(range, column);
    if (nullable || column.list) return;
    // A blank would stand for zero, which a range may rule out.
    column.required = found->blank == nullptr || !range.empty();
    if (!column.required) column.default_value = found->blank;
}

std::string_view text_in_field(const Grid& grid, std::optional<std::size_t> row,
                               std::uint32_t field) {
    if (!row) return {};
    const std::span<const RawCell> cells = grid.cells_of(*row);
    const auto found = std::partition_point(
        cells.begin(), cells.end(), [&](const RawCell& cell) { return cell.field < field; });
    return found != cells.end() && found->field == field ? grid.text(*found) : std::string_view();
}

}  // namespace

std::string_view luban_name(std::string_view heading) {
    if (heading.find('=') == heading.npos) return trim(heading);
    return trim(heading.substr(0, heading.find_first_of("#&")));
}

std::optional<std::size_t> find_luban_names(const Grid& grid) {
    std::optional<std::size_t> bare;
    std::size_t widest_above = 1;
    for (std::size_t row = 0; row < std::min(grid.rows.size(), header_search_rows); ++row) {
        const std::size_t width = grid.cells_of(row).size();
        if (const std::optional<std::string> tag = luban_tag(grid, row)) {
            if (tag == "var" || tag->starts_with("var#") || tag->starts_with("column")) return row;
            // Older sheets name their columns in the first `##` row, which only a title precedes.
            if (tag->empty() && !bare && width > widest_above) bare = row;
        }
        widest_above = std::max(widest_above, width);
    }
    return bare;
}

bool is_luban_comment(const Grid& grid, const Header& header, std::size_t row) {
    if (!header.found.luban) return false;
    const RawCell& first = grid.cells_of(row).front();
    return first.field == header.marker_field && trim(grid.text(first)).starts_with("##");
}

Result<> apply_luban_rows(const Grid& grid, Header& header) {
    const std::size_t names = header.found.row;
    const auto not_flat = [&](std::size_t row, std::string_view what) {
        return Error(grid.origin.at(grid.rows[row]),
                     concat("only Luban's flat header is supported, and this is ", what));
    };
    if (luban_tag(grid, names)->find("column") != std::string::npos) {
        return not_flat(names, "a vertical table");
    }
    header.marker_field = grid.cells_of(names).front().field;

    std::optional<std::size_t> types;
    std::optional<std::size_t> comments;
    std::size_t row = names;
    while (row > 0 && is_luban_comment(grid, header, row - 1)) --row;
    for (; row < grid.rows.size() && is_luban_comment(grid, header, row); ++row) {
        if (row == names) continue;
        const std::optional<std::string> tag = luban_tag(grid, row);
        if ((tag == "var" || tag == "+") && grid.cells_of(row).size() > 1) {
            return not_flat(row, "a second level of names");
        }
        if (tag == "type") types = row;
        if (tag == "comment" || (tag->empty() && !comments)) comments = row;
    }
    header.first_data_row = row;

    std::erase_if(header.columns,
                  [](const FileColumn& c) { return c.declared.name.starts_with('#'); });
    for (FileColumn& file_column : header.columns) {
        Column& column = file_column.declared;
        if (column.name.starts_with('*')) {
            return not_flat(names, concat("a list over several rows: ", in_quotes(column.name)));
        }
        column.separators = luban_option(column.name, "sep");
        column.name = std::string(luban_name(column.name));
        column.comment = trim(text_in_field(grid, comments, file_column.first));
        apply_luban_type(text_in_field(grid, types, file_column.first), column);
    }
    return {};
}

}  // namespace uikit::tables::detail
