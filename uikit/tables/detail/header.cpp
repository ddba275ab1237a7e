#include <uikit/tables/detail/header.hpp>

#include <uikit/core/cell_text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace uikit::tables::detail {
namespace {

std::size_t count_matches(const Grid& grid, std::size_t row, const Schema& schema, bool luban) {
    if (schema.columns.empty()) return 0;
    std::set<std::string> present;
    for (const RawCell& cell : grid.cells_of(row)) {
        present.insert(fold_name(luban ? luban_name(grid.text(cell)) : grid.text(cell)));
    }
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

bool could_be_names(const Grid& grid, std::size_t row) {
    std::set<std::string_view> seen;
    for (const RawCell& cell : grid.cells_of(row)) {
        if (cell.merged_left) continue;
        const std::string_view text = grid.text(cell);
        const bool numeric = read_number(text, '.') || read_number(text, ',');
        if (cell.kind != RawKind::text || numeric || !seen.insert(text).second) return false;
    }
    return true;
}

// With no names to look for, rows count as a title only if they are clearly narrower than a row of
// distinct words, which the rows below it bear out.
std::size_t row_below_title(const Grid& grid, std::size_t searched) {
    std::size_t header = 0;
    std::size_t widest = breadth(grid.cells_of(0));
    for (std::size_t row = 1; row < searched; ++row) {
        const std::span<const RawCell> cells = grid.cells_of(row);
        const std::size_t width = breadth(cells);
        const bool gap = grid.rows[row].number > grid.rows[row - 1].number + 1;
        const bool second_tier = row == header + 1 && cells.size() >= widest &&
                                 std::any_of(cells.begin(), cells.end(),
                                             [](const RawCell& cell) { return cell.merged_up; });
        const auto borne_out = [&] {
            std::size_t wider = 0;
            for (std::size_t below = row + 1; below < searched; ++below) {
                const bool csv = grid.origin.kind == FileKind::csv;
                const std::size_t filled = grid.cells_of(below).size();
                const bool padded = csv && grid.rows[below].width > grid.rows[0].width;
                if (filled > widest || padded) ++wider;
            }
            return row + 1 == searched ? gap : 2 * wider > searched - row - 1;
        };
        // In a table of words alone, any row could be the names, so the title must be set apart.
        const auto set_apart = [&] {
            bool apart = grid.cells_of(row - 1).back().merged_left;
            for (std::size_t below = row + 1; below < searched && !apart; ++below)
                apart = !could_be_names(grid, below);
            return apart;
        };
        const bool stands_out =
            width > widest && (gap || (width >= 2 * widest && set_apart())) && borne_out();
        if ((stands_out || second_tier) && could_be_names(grid, row)) header = row;
        widest = std::max(widest, width);
    }
    return header;
}

// A field with values and no heading still becomes a column, so that nothing is lost unseen.
void add_unnamed_columns(const Grid& grid, Header& header) {
    std::vector<bool> unnamed;
    for (std::size_t row = header.first_data_row; row < grid.rows.size(); ++row) {
        for (const RawCell& cell : grid.cells_of(row)) {
            if (cell.field >= unnamed.size()) unnamed.resize(cell.field + 1U);
            unnamed[cell.field] = true;
        }
    }
    if (grid.origin.kind == FileKind::csv) {
        unnamed.resize(std::min<std::size_t>(unnamed.size(), grid.rows[header.found.row].width));
    }
    for (const RawCell& cell : grid.cells_of(header.found.row)) {
        if (cell.field < unnamed.size()) unnamed[cell.field] = false;
    }
    for (std::uint32_t field = 0; field < unnamed.size(); ++field) {
        if (!unnamed[field]) continue;
        header.columns.push_back({field, field, {.name = "column_" + column_letters(field)}, true});
    }
    std::sort(header.columns.begin(), header.columns.end(),
              [](const FileColumn& a, const FileColumn& b) { return a.first < b.first; });
}

}  // namespace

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
    const std::optional<std::size_t> luban = find_luban_names(grid);
    const auto choose = [&](std::size_t row) {
        return HeaderRow{row, count_matches(grid, row, schema, row == luban), row == luban};
    };
    if (schema.format.header_row > 0) {
        std::size_t row = 0;
        while (row + 1 < grid.rows.size() && grid.rows[row].number < schema.format.header_row)
            ++row;
        return choose(row);
    }
    if (luban) return choose(*luban);

    const std::size_t searched = std::min(grid.rows.size(), header_search_rows);
    HeaderRow best = choose(row_below_title(grid, searched));
    for (std::size_t row = 0; row < searched && !schema.columns.empty(); ++row) {
        if (const HeaderRow other = choose(row); other.matches > best.matches) best = other;
    }
    return best;
}

Result<Header> read_header(const Grid& grid, const Schema& schema) {
    Header header;
    std::uint64_t heading_bytes = 0;
    const auto too_long = [&](std::string_view heading) {
        return (heading_bytes += heading.size()) > max_cell_bytes;
    };
    const auto refusal = [&] {
        return beyond_limit(grid.origin.whole(), max_cell_bytes, "bytes of headings");
    };
    if (grid.origin.kind == FileKind::json) {
        for (std::uint32_t field = 0; field < grid.keys.size(); ++field) {
            if (too_long(grid.keys[field])) return refusal();
            header.columns.push_back({field, field, {.name = grid.keys[field]}});
        }
        return header;
    }
    if (grid.rows.empty())
        return Error(grid.origin.whole(), "the table is empty: it has no header");

    header.found = find_header(grid, schema);
    header.first_data_row = header.found.row + 1;
    if (const std::uint32_t wanted = schema.format.header_row;
        wanted > 0 && grid.rows[header.found.row].number != wanted) {
        return Error(grid.origin.whole(),
                     concat("row ", wanted, " is named as the header, but it is empty"));
    }
    for (const RawCell& cell : grid.cells_of(header.found.row)) {
        if (cell.kind == RawKind::fault) {
            return Error(grid.origin.at(grid.rows[header.found.row], cell.line, cell.column),
                         concat("expected a heading, found ", grid.text(cell)));
        }
        if (cell.merged_left && !header.columns.empty()) {
            header.columns.back().last = cell.field;
        } else {
            if (too_long(grid.text(cell))) return refusal();
            header.columns.push_back(
                {cell.field, cell.field, {.name = std::string(trim(grid.text(cell)))}});
        }
    }
    if (!header.found.luban) {
        add_unnamed_columns(grid, header);
    } else if (Result<> applied = apply_luban_rows(grid, header); !applied) {
        return applied.error();
    }
    return header;
}

bool ends_with_totals(const Grid& grid, const Header& header) {
    if (grid.origin.kind == FileKind::json || grid.rows.size() < header.first_data_row + 3)
        return false;
    const std::span<const RawCell> last = grid.cells_of(grid.rows.size() - 1);
    constexpr std::array<std::string_view, 6> labels{"total", "totals", "grandtotal",
                                                     "sum",   "合计",   "总计"};
    const std::string_view label = grid.text(last.front());
    if (std::find(labels.begin(), labels.end(), fold_name(label.substr(0, label.find(':')))) ==
        labels.end())
        return false;

    const auto amount = [&](const RawCell& cell) {
        std::optional<WrittenNumber> number = read_number(grid.text(cell), '.');
        if (!number) number = read_number(grid.text(cell), ',');
        return number ? number->value.to_double().value_or(0) : 0;
    };
    std::vector<double> sums(last.back().field + 1U);
    for (std::size_t row = header.first_data_row; row + 1 < grid.rows.size(); ++row) {
        for (const RawCell& cell : grid.cells_of(row)) {
            if (cell.field < sums.size()) sums[cell.field] += amount(cell);
        }
    }
    for (const FileColumn& column : header.columns) {
        if (column.first < sums.size() && fold_name(column.declared.name) == "id")
            sums[column.first] = 0;
    }
    return std::any_of(last.begin(), last.end(), [&](const RawCell& cell) {
        return std::abs(sums[cell.field] - amount(cell)) < 1e-9 * std::abs(amount(cell));
    });
}

}  // namespace uikit::tables::detail
