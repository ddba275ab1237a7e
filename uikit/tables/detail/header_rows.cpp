// The top of a sheet: a title, the header, and rows of types and comments around the header.

#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/formula_errors.hpp>
#include <uikit/tables/detail/layout.hpp>
#include <uikit/tables/detail/luban.hpp>
#include <uikit/text/cell_text.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace uikit::tables::detail {
namespace {

// The rows of names, types and comments lie within this many of each other.
constexpr std::size_t header_reach = 4;

enum class TypeName : std::uint8_t {
    none,
    other,          // `string`, `int[]`
    ordinary_word,  // `long`, `date`: a type of values, but data may say so too
    value,          // `int`, `float32`, `bool?`
};

TypeName type_name_of(std::string_view text) {
    if (text.starts_with("[]") || text.starts_with("repeated ")) return TypeName::other;
    const std::size_t end = std::min(text.find_first_of("[<({,:|?#&"), text.size());
    const std::string_view word = text.substr(0, end);
    const auto among = [](std::string_view name, std::initializer_list<std::string_view> names) {
        return std::any_of(names.begin(), names.end(), [&](std::string_view known) {
            return equal_ignoring_case(name, known);
        });
    };
    const bool compound = text.find_first_of("[<,", end) != text.npos;
    const std::string_view unsized = word.substr(0, word.find_last_not_of("0123456789") + 1);
    if (among(unsized, {"int", "uint", "integer", "ulong", "ushort", "float", "bool", "boolean"}))
        return compound ? TypeName::other : TypeName::value;
    if (among(word, {"long", "short", "byte", "double", "decimal", "number", "date", "datetime"}))
        return compound ? TypeName::other : TypeName::ordinary_word;
    const bool other =
        among(word, {"string", "text", "vector2", "vector3"}) ||
        (end < text.size() && among(word, {"list", "array", "map", "dict", "enum", "str"}));
    return other ? TypeName::other : TypeName::none;
}

template <class Predicate>
std::size_t count_cells(const Grid& grid, std::size_t row, Predicate counts) {
    const std::span<const RawCell> cells = grid.cells_of(row);
    return static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), counts));
}

bool has_values(const Grid& grid, std::size_t row) {
    return count_cells(grid, row, [&](const RawCell& cell) { return holds_value(grid, cell); }) > 0;
}

bool follows_gap(const Grid& grid, std::size_t row) {
    return row > 0 && grid.rows[row].number > grid.rows[row - 1].number + 1;
}

// How many fields the row names. Where every cell is merged, as in a title or a row of group
// names, each counts once.
std::size_t breadth(std::span<const RawCell> cells) {
    std::size_t own = 0;
    bool any_single = false;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i].merged_left) continue;
        ++own;
        any_single = any_single || i + 1 == cells.size() || !cells[i + 1].merged_left;
    }
    return any_single ? cells.size() : own;
}

// What the rows near a header show. Types and comments give themselves away by having words in
// columns that hold values further down.
class HeaderBlock {
public:
    HeaderBlock(const Grid& grid, const Format& format, std::size_t header)
        : grid_(grid),
          format_(format),
          header_(header),
          body_(header + 1),
          end_(std::min(grid.rows.size(), header + header_search_rows)) {
        while (body_ < end_ && (is_marked(body_) || !has_values(grid, body_))) ++body_;
        std::map<std::uint16_t, int> lead_of_values;
        for (std::size_t row = body_; row < end_; ++row) {
            if (is_marked(row)) continue;
            for (const RawCell& cell : grid.cells_of(row))
                lead_of_values[cell.field] += is_word(cell) ? -1 : holds_value(grid, cell) ? 1 : 0;
        }
        for (const auto& [field, lead] : lead_of_values) {
            if (lead > 0) value_fields_.insert(field);
        }
        const std::size_t last = std::min(body_, header + header_reach + 1);
        for (std::size_t row = header - std::min(header, header_reach); row < last && !types_;
             ++row) {
            if (!has_values(grid, row)) look_for_types(row);
        }
    }

    // Beside a row of types, the names are the nearest row that reads most like identifiers.
    [[nodiscard]] std::size_t names_row(std::size_t limit) const {
        if (!types_) return header_;
        std::size_t best = header_;
        int best_rank = 0;
        const std::size_t last = std::min({body_, limit, *types_ + header_reach});
        for (std::size_t row = *types_ - std::min(*types_, header_reach); row < last; ++row) {
            const bool wide = 2 * breadth(grid_.cells_of(row)) > grid_.cells_of(*types_).size();
            if (row == *types_ || !wide || has_values(grid_, row)) continue;
            const bool above = row < *types_;
            const bool ascii = all_cells(row, is_ascii);
            const bool unspaced =
                all_cells(row, [](std::string_view text) { return text.find(' ') == text.npos; });
            const int rank = above                                         ? (!ascii     ? 1
                                                                              : unspaced ? 4
                                                                                         : 3)
                             : ascii && unspaced && describes_columns(row) ? 2
                                                                           : 0;
            if (rank < best_rank + (above ? 0 : 1)) continue;
            best = row;
            best_rank = rank;
        }
        return best;
    }

    [[nodiscard]] bool header_is_like_data() const {
        const std::size_t alike = count_cells(grid_, header_, [&](const RawCell& cell) {
            return value_fields_.contains(cell.field) && holds_value(grid_, cell);
        });
        return alike > 0 && words_over_values(header_).empty();
    }

    [[nodiscard]] std::size_t first_row_below(Problems& problems) const {
        const auto doubt = [&](std::size_t row, std::string_view what) {
            problems.add(grid_.origin.at(grid_.rows[row]),
                         concat("row ", grid_.rows[row].number, ' ', what,
                                "; set \"first_data_row\" to the row where the data starts"));
        };
        std::size_t first = header_ + 1;
        if (!types_ || types_ == header_) {
            if (first < body_ && !is_marked(first) && is_like_comments(first))
                doubt(first, "has words where the rows below have values, so it may not be data");
            return first;
        }
        if (!sure_of_types_) {
            if (*types_ > header_ && !is_marked(*types_))
                doubt(*types_, "looks like types, not data");
            return first;
        }
        first = std::max(first, *types_ + 1);
        const std::size_t last = std::min(body_, first + header_reach);
        for (std::size_t row = first; row < last; ++row) {
            if (describes_columns(row)) first = row + 1;
        }
        for (std::size_t row = header_ + 1; row < last; ++row) {
            if (is_marked(row)) continue;
            if (row >= first && !words_over_values(row).empty()) {
                doubt(row, "has words under the type of a value, so it may be comments");
            } else if (row < first && !all_cells(
                                          row,
                                          [](std::string_view text) {
                                              return text.find("Default:") == text.npos;
                                          })) {
                doubt(row, "gives tabtoy's defaults, which are not read: put them in the schema");
            }
        }
        return first;
    }

private:
    [[nodiscard]] bool is_marked(std::size_t row) const {
        return starts_with_mark(grid_, format_, row);
    }
    [[nodiscard]] bool is_word(const RawCell& cell) const {
        return cell.kind == RawKind::text && !holds_value(grid_, cell) &&
               !is_formula_error(grid_.text(cell));
    }
    [[nodiscard]] bool all_cells(std::size_t row, CallbackRef<bool(std::string_view)> holds) const {
        return count_cells(grid_, row,
                           [&](const RawCell& cell) { return !holds(grid_.text(cell)); }) == 0;
    }
    [[nodiscard]] bool first_column_has_values() const {
        return body_ < end_ && value_fields_.contains(grid_.cells_of(body_).front().field);
    }

    [[nodiscard]] std::vector<std::string_view> words_over_values(std::size_t row) const {
        std::vector<std::string_view> words;
        for (const RawCell& cell : grid_.cells_of(row)) {
            if (value_fields_.contains(cell.field) && is_word(cell))
                words.push_back(grid_.text(cell));
        }
        return words;
    }

    // Under a row of types. One word, or the same in each column, may be an item's "n/a".
    [[nodiscard]] bool describes_columns(std::size_t row) const {
        const std::vector<std::string_view> words = words_over_values(row);
        const bool varied =
            std::adjacent_find(words.begin(), words.end(), std::not_equal_to()) != words.end();
        const bool has_key = first_column_has_values() &&
                             count_cells(grid_, row, [&](const RawCell& cell) {
                                 return cell.field == grid_.cells_of(body_).front().field;
                             }) > 0;
        return 2 * words.size() > value_fields_.size() && (varied || has_key || body_ == end_);
    }

    // With no row of types. A table of settings often has one word among its numbers.
    [[nodiscard]] bool is_like_comments(std::size_t row) const {
        const std::size_t words = words_over_values(row).size();
        if (words == 0 || body_ == end_ || grid_.cells_of(row).back().merged_left) return false;
        // A row of units leaves the column of keys empty.
        if (grid_.cells_of(row).front().field > grid_.cells_of(body_).front().field) return true;
        if (words < value_fields_.size()) return false;
        const bool ascii = all_cells(header_, is_ascii);
        return words > 1 || first_column_has_values() ||
               all_cells(row, [&](std::string_view text) { return is_ascii(text) != ascii; });
    }

    void look_for_types(std::size_t row) {
        std::size_t cells = 0;
        std::vector<std::uint16_t> value_types;
        std::size_t names = 0;
        TypeName clearest = TypeName::none;
        TypeName over_values = TypeName::none;
        for (const RawCell& cell : grid_.cells_of(row)) {
            if (grid_.text(cell) == "#") continue;
            const TypeName name = type_name_of(grid_.text(cell));
            ++cells;
            if (name != TypeName::none) ++names;
            if (name == TypeName::value) value_types.push_back(cell.field);
            if (value_fields_.contains(cell.field)) over_values = std::max(over_values, name);
            clearest = std::max(clearest, name);
        }
        const bool mostly = names > 1 && 2 * names > cells;
        const bool no_data = body_ == end_ && end_ <= row + 2;
        sure_of_types_ = over_values == TypeName::value ||
                         (mostly && over_values == TypeName::ordinary_word) ||
                         (no_data && mostly && names == cells && clearest == TypeName::value);
        if (sure_of_types_ || mostly) types_ = row;
        if (sure_of_types_ && no_data) value_fields_.insert(value_types.begin(), value_types.end());
    }

    const Grid& grid_;
    const Format& format_;
    std::size_t header_;
    std::size_t body_;  // the first row below the header that holds a value
    std::size_t end_;
    std::set<std::uint16_t> value_fields_;
    std::optional<std::size_t> types_;
    bool sure_of_types_ = false;
};

std::size_t count_matches(const Grid& grid, std::size_t row, const Schema& schema, bool luban) {
    if (schema.columns.empty()) return 0;
    std::set<std::string> present;
    for (const RawCell& cell : grid.cells_of(row))
        present.insert(fold_name(luban ? luban_name(grid.text(cell)) : grid.text(cell)));
    std::set<std::string> used;
    for (const Column& column : schema.columns) {
        for (const std::string_view heading : headings_of(column, grid.origin.kind)) {
            if (!present.contains(fold_name(heading))) continue;
            used.insert(fold_name(heading));
            break;
        }
    }
    return used.size();
}

// Whether most of the rows below `row` are wider than `width`.
bool wider_below(const Grid& grid, std::size_t row, std::size_t width) {
    const std::size_t end = std::min(grid.rows.size(), row + header_search_rows);
    std::size_t wider = 0;
    for (std::size_t below = row + 1; below < end; ++below) {
        const bool padded =
            grid.origin.kind == FileKind::csv && grid.rows[below].width > grid.rows[0].width;
        if (grid.cells_of(below).size() > width || padded) ++wider;
    }
    return 2 * wider > end - row - 1;
}

// Rows count as a title if they are clearly narrower than a row of words and the rows below that.
std::size_t row_below_title(const Grid& grid, const Format& format, std::size_t limit) {
    std::size_t header = 0;
    while (format.comment_mark && header + 1 < limit && starts_with_mark(grid, format, header) &&
           grid.text(grid.cells_of(header).front()) != *format.comment_mark) {
        ++header;
    }
    std::size_t last_values = std::min(grid.rows.size(), header_search_rows) - 1;
    while (last_values > 0 && !has_values(grid, last_values)) --last_values;

    std::size_t widest = breadth(grid.cells_of(header));
    for (std::size_t row = header + 1; row < limit; ++row) {
        const std::span<const RawCell> cells = grid.cells_of(row);
        const std::size_t width = breadth(cells);
        const bool gap = follows_gap(grid, row);
        const bool second_tier =
            row == header + 1 && cells.size() >= widest &&
            count_cells(grid, row, [](const RawCell& cell) { return cell.merged_up; }) > 0;
        // In a table of words alone, any row could be the names, so the title must be set apart.
        const bool apart = last_values > row || grid.cells_of(row - 1).back().merged_left ||
                           starts_with_mark(grid, format, row - 1);
        const bool stands_out =
            width > widest && (gap || (width >= 2 * widest && apart)) &&
            (row + 1 == grid.rows.size() ? gap : wider_below(grid, row, widest));
        if ((stands_out || second_tier) && !has_values(grid, row)) header = row;
        widest = std::max(widest, width);
    }
    return header;
}

}  // namespace

bool holds_value(const Grid& grid, const RawCell& cell) {
    if (cell.kind != RawKind::text || cell.punctuated) return cell.kind != RawKind::fault;
    const std::string_view text = grid.text(cell);
    // Most words end here. The last two bytes start a minus sign and full-width digits.
    if (text.substr(0, 1).find_first_of("0123456789+-.,\xE2\xEF") != 0)
        return equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false");
    return read_number(text, '.') || read_number(text, ',') ||
           read_date(text, DateOrder::day_first) || read_date(text, DateOrder::month_first);
}

std::vector<std::string_view> headings_of(const Column& column, FileKind kind) {
    // A dump spells each column by its name.
    if (!column.heading.empty() && kind == FileKind::json) return {column.heading, column.name};
    if (!column.heading.empty()) return {column.heading};
    std::vector<std::string_view> headings(column.aliases.begin(), column.aliases.end());
    if (std::find(headings.begin(), headings.end(), column.name) == headings.end()) {
        headings.insert(headings.begin(), column.name);
    }
    return headings;
}

HeaderRow find_header(const Grid& grid, const Schema& schema) {
    if (grid.rows.empty()) return {};
    const Format& format = schema.format;
    const auto choose = [&](std::size_t row, bool luban) {
        return HeaderRow{row, count_matches(grid, row, schema, luban), luban};
    };
    const std::optional<std::size_t> luban = find_luban_names(grid);
    if (format.header_row > 0) {
        const std::size_t row = std::min(grid.rows_above(format.header_row), grid.rows.size() - 1);
        return choose(row, row == luban);
    }
    if (luban) return choose(*luban, true);

    const std::size_t limit = std::min(
        header_search_rows,
        format.first_data_row > 0 ? grid.rows_above(format.first_data_row) : grid.rows.size());
    HeaderRow best = choose(
        HeaderBlock(grid, format, row_below_title(grid, format, limit)).names_row(limit), false);
    std::size_t widest = 0;
    for (std::size_t row = 0; row < limit && !schema.columns.empty(); ++row) {
        const std::size_t width = breadth(grid.cells_of(row));
        // A row of data may hold a column's name by chance, so the header needs two signs of three.
        if (const HeaderRow other = choose(row, false); other.matches > best.matches) {
            const std::array signs{other.matches > 1, !has_values(grid, row),
                                   width > widest || follows_gap(grid, row)};
            if (std::count(signs.begin(), signs.end(), true) > 1) best = other;
        }
        if (!starts_with_mark(grid, format, row)) widest = std::max(widest, width);
    }
    return best;
}

Result<> check_header(const Grid& grid, const Schema& schema, HeaderRow found) {
    const Format& format = schema.format;
    const std::size_t header = found.row;
    const RawRow& row = grid.rows[header];
    if (format.header_row > 0 && row.number != format.header_row) {
        return Error(grid.origin.whole(),
                     concat("row ", format.header_row, " is named as the header, but it is empty"));
    }
    const auto doubt = [&](std::string_view what) {
        return Error(grid.origin.at(row),
                     concat("row ", row.number, ' ', what,
                            "; set \"header_row\" to the row that names the columns"));
    };
    if (format.first_data_row > 0 && format.first_data_row <= row.number)
        return doubt("is taken for the header, but it is not above \"first_data_row\"");
    if (format.header_row > 0 || found.luban || !schema.columns.empty()) return {};

    if (count_cells(grid, header, [&](const RawCell& cell) { return grid.text(cell) == "##var"; }) >
        0)
        return Error(grid.origin.at(row), "Luban's header must start in cell A1");
    // Data frames write a column of row numbers with no heading.
    const std::span<const RawCell> cells = grid.cells_of(header);
    const std::size_t own_width = cells.size() == 1 && cells[0].field == 1 ? 2 : 1;
    if (breadth(cells) == 1 && wider_below(grid, header, own_width))
        return doubt("has one cell above wider rows, so it may be a title");
    if (HeaderBlock(grid, format, header).header_is_like_data())
        return doubt("has values where the rows below do, so it may be data");
    return {};
}

std::size_t end_of_header(const Grid& grid, const Format& format, std::size_t header,
                          Problems& problems) {
    return HeaderBlock(grid, format, header).first_row_below(problems);
}

}  // namespace uikit::tables::detail
