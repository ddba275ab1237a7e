#include <uikit/tables/detail/header.hpp>

#include <algorithm>
#include <set>

namespace uikit::tables::detail {
namespace {

// `var` and `column` for a row that starts with `##var#column`, and none for a bare `##`.
std::vector<std::string> row_tags(const Grid& grid, std::size_t row) {
    const std::string_view mark = trim(grid.text(grid.cells_of(row).front()));
    std::vector<std::string> tags = split_unescaped(mark.substr(2, longest_luban_declaration), '#');
    std::erase(tags, "");
    return tags;
}

bool is_one_of(std::string_view tag, std::initializer_list<std::string_view> names) {
    return std::any_of(names.begin(), names.end(),
                       [&](std::string_view name) { return equal_ignoring_case(tag, name); });
}

bool has_tag(const Grid& grid, std::size_t row, std::initializer_list<std::string_view> names) {
    const std::vector<std::string> tags = row_tags(grid, row);
    return std::any_of(tags.begin(), tags.end(),
                       [&](const std::string& tag) { return is_one_of(tag, names); });
}

bool is_marked_row(const Grid& grid, std::size_t row) {
    return row < grid.rows.size() && is_luban_mark(grid, grid.cells_of(row).front());
}

class LubanHeaderReader {
public:
    LubanHeaderReader(const Grid& grid, Header& header)
        : grid_(grid), header_(header), names_(header.found.row) {}

    Result<> read_rows(const Format& format) {
        std::size_t top = names_;
        while (top > 0 && is_marked_row(grid_, top - 1)) --top;
        const std::uint16_t marker = grid_.cells_of(names_).front().field;
        if (format.header_row == 0 && (grid_.rows[top].number != 1 || marker != 0)) {
            return refuse_row(
                top, "Luban's header must start in cell A1; move it there, or set \"header_row\"");
        }
        if (top != names_ && row_tags(grid_, top).empty())
            return refuse_row(top,
                              "Luban takes a first row of bare ## for the names; write ##comment");
        for (std::size_t row = top;
             is_marked_row(grid_, row) && grid_.cells_of(row).front().field == marker; ++row) {
            if (Result<> tags = check_tags(row, row == top); !tags) return tags;
            const bool names = has_tag(grid_, row, {"var", "+", "field"});
            const bool types = has_tag(grid_, row, {"type"});
            if ((names || types) && grid_.rows[row].number - grid_.rows[top].number != row - top)
                return refuse_row(
                    row, "Luban's header ends at the empty row above this; remove that row");
            if (names && row > names_ && grid_.cells_of(row).size() > 1)
                return refuse_row(row, "a second level of names is not supported",
                                  ErrorCode::unsupported);
            if (row == names_ && !names && (row != top || !row_tags(grid_, row).empty()))
                return refuse_row(row, "the header has no ##var row of names");
            if (types && !types_) types_ = row;
            const bool bare = row != top && row_tags(grid_, row).empty();
            if (has_tag(grid_, row, {"desc", "comment"}) || (bare && !comments_)) comments_ = row;
        }
        return {};
    }

    Result<> read_columns() {
        const std::vector<FileColumn> headings = std::exchange(header_.columns, {});
        std::set<std::string> seen;
        for (auto heading = headings.begin(); heading != headings.end(); ++heading) {
            if (heading->heading.starts_with('#')) continue;
            FileColumn column{heading->first, heading->last, luban_name(heading->heading)};
            LubanField field{.comment = std::string(text_at(comments_, column)),
                             .first = seen.empty()};
            if (std::max(heading->heading.size(), text_at(types_, column).size()) >
                longest_luban_declaration)
                return beyond_limit(grid_.origin.at(grid_.rows[names_]), longest_luban_declaration,
                                    "bytes in a heading or a type");
            if (Result<> read = read_heading(*heading, field); !read) return read;
            if (heading->heading.starts_with('[') || heading->heading.starts_with("![")) {
                if (++heading == headings.end() || heading->heading != column.heading + ']')
                    return refuse(column, concat("the next heading must be ",
                                                 in_quotes(column.heading + ']')));
                column.last = heading->first;
            }
            field.width = column.last - column.first + 1;
            if (!seen.insert(column.heading).second)
                return refuse(column, concat("Luban refuses the repeated heading ",
                                             in_quotes(column.heading)));
            if (types_) {
                Result<LubanType> type = parse_luban_type(text_at(types_, column));
                if (!type)
                    return refuse(column, type.error().message(), ErrorCode::bad_data, types_);
                field.type = std::move(*type);
            }
            if (column.heading.find('@') != std::string::npos)
                field.type.unsupported = "a variant of a column";
            if (!field.type.comment.empty()) field.comment = field.type.comment;
            header_.columns.push_back(std::move(column));
            header_.luban_fields.push_back(std::move(field));
        }
        if (seen.empty()) return refuse_row(names_, "the header names no column");
        return {};
    }

private:
    [[nodiscard]] Error refuse_row(std::size_t row, std::string cause,
                                   ErrorCode code = ErrorCode::bad_data) const {
        return {code, grid_.origin.at(grid_.rows[row]), std::move(cause)};
    }

    [[nodiscard]] Error refuse(const FileColumn& column, std::string cause,
                               ErrorCode code = ErrorCode::bad_data,
                               std::optional<std::size_t> row = {}) const {
        const RawRow& raw = grid_.rows[row.value_or(names_)];
        return {code, grid_.origin.at(raw, raw.line, column.first + 1, column.heading),
                std::move(cause)};
    }

    [[nodiscard]] std::string_view text_at(std::optional<std::size_t> row,
                                           const FileColumn& column) const {
        const RawCell* cell = row ? cell_in_field(grid_.cells_of(*row), column.first) : nullptr;
        return cell != nullptr && !cell->merged_left && !cell->merged_up ? trim(grid_.text(*cell))
                                                                         : "";
    }

    [[nodiscard]] Result<> check_tags(std::size_t row, bool top) const {
        for (const std::string& tag : row_tags(grid_, row)) {
            if (is_one_of(tag, {"column", "vertical"}))
                return refuse_row(row, "a vertical table is not supported", ErrorCode::unsupported);
            if (top && tag != "var" && tag != "+" && tag != "type" && tag != "comment") {
                return refuse_row(
                    row,
                    concat(
                        "Luban's header starts with ##, ##var, ##type or ##comment, and not with ",
                        in_quotes("##" + tag)));
            }
            if (!is_one_of(tag, {"var", "+", "field", "type", "desc", "comment", "group"}))
                return refuse_row(row, concat("Luban has no header row ", in_quotes("##" + tag),
                                              "; start a comment with ## alone"));
        }
        return {};
    }

    [[nodiscard]] Result<> read_heading(const FileColumn& column, LubanField& field) const {
        const auto unsupported = [&](std::string_view what) {
            return refuse(column, concat(what, " is not supported"), ErrorCode::unsupported);
        };
        const std::string& text = column.heading;
        const std::string name = luban_name(text);
        if (text.find('&') != text.npos)
            return refuse(column, "Luban refuses & in a heading; its tags start with #");
        if (name.empty()) return refuse(column, "the heading has no name");
        if (name.starts_with('*')) return unsupported("a list over several rows");
        if (name.starts_with('$') || name.starts_with("__"))
            return unsupported("a column that picks each row's type");
        field.non_empty = text.starts_with('!');
        const std::vector<std::string> parts = split_unescaped(text, '#');
        std::set<std::string_view> keys;
        if (field.non_empty) keys.insert("non_empty");
        for (const std::string_view tag : std::span(parts).subspan(1)) {
            const std::string_view key = trim(tag.substr(0, tag.find('=')));
            if (std::count(tag.begin(), tag.end(), '=') != 1 || !keys.insert(key).second)
                return refuse(
                    column,
                    concat("expected a tag such as #sep=| or #default=1, given once, found ",
                           in_quotes(tag)));
            const std::string_view value = trim(tag.substr(tag.find('=') + 1));
            if (key == "sep") {
                field.separators = value;
            } else if (key == "default") {
                field.default_text = value;
            } else if (key == "non_empty") {
                field.non_empty = value == "1";
            } else {
                return unsupported(concat("the tag ", in_quotes(tag), " in a heading"));
            }
        }
        return {};
    }

    const Grid& grid_;
    Header& header_;
    std::size_t names_;
    std::optional<std::size_t> types_;
    std::optional<std::size_t> comments_;
};

}  // namespace

bool is_luban_mark(const Grid& grid, const RawCell& cell) {
    return !cell.merged_up && trim(grid.text(cell)).starts_with("##");
}

std::string luban_name(std::string_view heading) {
    heading = heading.substr(0, longest_luban_declaration);
    for (const char mark : {'!', '['}) {
        if (heading.starts_with(mark)) heading.remove_prefix(1);
    }
    return heading.empty() ? "" : std::string(trim(split_unescaped(heading, '#').front()));
}

std::optional<std::size_t> find_luban_names(const Grid& grid) {
    const std::size_t end = std::min(grid.rows.size(), header_search_rows);
    std::size_t widest_above = 1;
    for (std::size_t top = 0; top < end; ++top) {
        const std::size_t width = grid.cells_of(top).size();
        const std::size_t title_width = std::exchange(widest_above, std::max(widest_above, width));
        if (!is_marked_row(grid, top)) continue;
        // Older sheets name their columns in a first row of bare `##`.
        if (width > title_width && row_tags(grid, top).empty()) return top;
        const bool sentence = grid.text(grid.cells_of(top).front()).starts_with("## ");
        if (!has_tag(grid, top, {"var", "type", "column", "vertical"}) &&
            (width <= title_width || sentence))
            continue;
        for (std::size_t row = top; row < end && is_marked_row(grid, row); ++row) {
            if (has_tag(grid, row, {"var", "+", "field"})) return row;
        }
        return top;
    }
    return std::nullopt;
}

Result<> read_luban_header(const Grid& grid, const Format& format, Header& header) {
    LubanHeaderReader reader(grid, header);
    const Result<> rows = reader.read_rows(format);
    return rows ? reader.read_columns() : rows;
}

}  // namespace uikit::tables::detail
