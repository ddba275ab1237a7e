// The rows below a sheet's header that are not data: comments, totals and the header once more.

#include <uikit/tables/detail/formula_errors.hpp>
#include <uikit/tables/detail/layout.hpp>
#include <uikit/tables/detail/luban.hpp>
#include <uikit/text/cell_text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace uikit::tables::detail {
namespace {

using RowList = std::vector<std::uint32_t>;

bool same_cells(const Grid& grid, std::size_t a, std::size_t b) {
    const std::span<const RawCell> first = grid.cells_of(a);
    const std::span<const RawCell> second = grid.cells_of(b);
    return first.size() > 1 && std::equal(first.begin(), first.end(), second.begin(), second.end(),
                                          [&](const RawCell& x, const RawCell& y) {
                                              return grid.text(x) == grid.text(y);
                                          });
}

// With no mark stated, `#` may as well begin a colour, a rank or a channel's name.
void drop_evident_comments(const Grid& grid, std::size_t header, RowList& rows,
                           Problems& problems) {
    const Format unstated;
    const std::span<const RawCell> headings = grid.cells_of(header);
    const auto first_cell = [&](std::size_t row) { return grid.cells_of(row).front(); };
    const auto is_marked = [&](std::size_t row) {
        return first_cell(row).field <= headings.front().field &&
               starts_with_mark(grid, unstated, row);
    };
    // GameFramework's header has the mark in a cell of its own, as have the rows next to it.
    const bool marker_column = grid.text(headings.front()) == "#" &&
                               header + 1 < grid.rows.size() &&
                               grid.text(first_cell(header + 1)) == "#";
    std::erase_if(rows, [&](std::size_t row) {
        if (!is_marked(row)) return false;
        const std::string_view text = grid.text(first_cell(row));
        const bool sentence = text.find(' ') == text.find_first_not_of("#/");
        return marker_column || (sentence && grid.cells_of(row).size() == 1 && headings.size() > 1);
    });
    if (std::none_of(rows.begin(), rows.end(), is_marked) ||
        std::all_of(rows.begin(), rows.end(), is_marked))
        return;

    std::set<std::uint16_t> fields_with_words;
    for (const std::size_t row : rows) {
        if (!is_marked(row) && !holds_value(grid, first_cell(row)))
            fields_with_words.insert(first_cell(row).field);
    }
    const auto doubtful = std::find_if(rows.begin(), rows.end(), [&](std::size_t row) {
        return is_marked(row) && fields_with_words.contains(first_cell(row).field);
    });
    if (doubtful != rows.end()) {
        const std::string_view text = grid.text(first_cell(*doubtful));
        problems.add(grid.origin.at(grid.rows[*doubtful]),
                     concat("row ", grid.rows[*doubtful].number, " starts with ", in_quotes(text),
                            ", so it may be commented out; set \"comment_mark\" to ",
                            text.starts_with('#') ? "\"#\"" : "\"//\"",
                            " if it is, or to \"\" if it is data"));
    }
    std::erase_if(rows, is_marked);
}

// A section's title or a footnote has one cell, and it is unlike the first cells of the other rows.
void drop_notes(const Grid& grid, std::size_t header, RowList& rows, Problems& problems) {
    const std::span<const RawCell> headings = grid.cells_of(header);
    if (headings.size() < 2) return;
    const auto is_lone = [&](std::size_t row) {
        const std::span<const RawCell> cells = grid.cells_of(row);
        return cells[0].field == headings[0].field && !cells[0].merged_up &&
               std::all_of(cells.begin() + 1, cells.end(),
                           [](const RawCell& cell) { return cell.merged_left; }) &&
               !holds_value(grid, cells[0]) && !is_formula_error(grid.text(cells[0]));
    };
    if (std::none_of(rows.begin(), rows.end(), is_lone)) return;
    std::size_t keys = 0;
    std::size_t numbered = 0;
    std::size_t spaced = 0;
    const auto has_space = [&](std::size_t row) {
        return grid.text(grid.cells_of(row)[0]).find(' ') != std::string_view::npos;
    };
    for (const std::size_t row : rows) {
        if (is_lone(row)) continue;
        ++keys;
        if (holds_value(grid, grid.cells_of(row)[0])) ++numbered;
        if (has_space(row)) ++spaced;
    }
    std::erase_if(rows, [&](std::size_t row) {
        if (!is_lone(row)) return false;
        const std::span<const RawCell> cells = grid.cells_of(row);
        if (cells.size() >= headings.size() && !headings[1].merged_left)
            return true;  // merged across the table
        const bool after_gap = grid.rows[row].number > grid.rows[row - 1].number + 1;
        if (keys < 2 || (numbered < keys && !(after_gap && spaced == 0 && has_space(row))))
            return false;
        problems.add(
            grid.origin.at(grid.rows[row]),
            concat(
                "row ", grid.rows[row].number, " has only ", in_quotes(grid.text(cells[0])),
                R"(, so it may be a note; comment it out if it is, or set "comment_mark" to "" if it is data)"));
        return true;
    });
}

bool is_totals_word(std::string_view text) {
    if (text.empty() || (text[0] >= '0' && text[0] <= '9')) return false;
    constexpr std::array<std::string_view, 24> words{
        "total",  "totals",         "subtotal", "grand total", "sum",  "summe",
        "gesamt", "gesamtergebnis", "totale",   "totaal",      "suma", "razem",
        "toplam", "Итого",          "Всего",    "合计",        "总计", "小计",
        "汇总",   "合計",           "總計",     "総計",        "小計", "합계"};
    for (const std::string_view colon : {":", "："}) {
        if (text.ends_with(colon)) text = trim(text.substr(0, text.size() - colon.size()));
    }
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return equal_ignoring_case(text, word); });
}

class TotalsFinder {
public:
    enum class Verdict : std::uint8_t { data, doubt, totals };

    TotalsFinder(const Grid& grid, std::size_t header)
        : grid_(grid), headings_(grid.cells_of(header)) {}

    // `data` has the rows above `row` that were found to be data.
    Verdict classify(std::size_t row, bool last, const RowList& data) {
        if (data.size() < 2) return Verdict::data;
        const std::span<const RawCell> cells = grid_.cells_of(row);
        const std::string_view label = grid_.text(cells.front());
        const bool named = is_totals_word(label);
        const bool hinted = named || is_totals_word(label.substr(0, label.find(' '))) ||
                            is_totals_word(label.substr(label.rfind(' ') + 1));
        const bool keyless = cells.front().field > headings_.front().field;
        if (std::any_of(cells.begin(), cells.end(),
                        [](const RawCell& cell) { return cell.sums_above; }))
            return hinted || keyless ? Verdict::totals : last ? Verdict::doubt : Verdict::data;
        if (!hinted && !(keyless && last)) return Verdict::data;

        add_up(data);
        std::size_t numbers = 0;
        std::size_t sums = 0;
        for (const RawCell& cell : cells) {
            const double amount = amount_of(cell);
            if (amount == 0) continue;
            if (is_id(cell.field)) return Verdict::data;
            const auto equals = [&](double sum) {
                return std::abs(sum - amount) < 1e-9 * std::abs(amount);
            };
            ++numbers;
            if (equals(sums_[cell.field])) ++sums;
        }
        if (numbers == 0) return Verdict::data;
        if (named && last) return sums == numbers ? Verdict::totals : Verdict::doubt;
        return sums == numbers ? Verdict::doubt : Verdict::data;
    }

private:
    [[nodiscard]] double amount_of(const RawCell& cell) const {
        std::optional<WrittenNumber> number = read_number(grid_.text(cell), '.');
        if (!number) number = read_number(grid_.text(cell), ',');
        return number ? number->value.to_double().value_or(0) : 0;
    }

    [[nodiscard]] bool is_id(std::uint16_t field) const {
        const RawCell* heading = cell_in_field(headings_, field);
        return heading != nullptr && equal_ignoring_case(grid_.text(*heading), "id");
    }

    void add_up(const RowList& data) {
        for (; added_ < data.size(); ++added_) {
            for (const RawCell& cell : grid_.cells_of(data[added_]))
                sums_[cell.field] += amount_of(cell);
        }
    }

    const Grid& grid_;
    std::span<const RawCell> headings_;
    std::map<std::uint16_t, double> sums_;
    std::size_t added_ = 0;
};

RowList without_totals(const Grid& grid, std::size_t header, const RowList& rows,
                       Problems& problems) {
    TotalsFinder finder(grid, header);
    RowList data;
    data.reserve(rows.size());
    for (const std::uint32_t row : rows) {
        const TotalsFinder::Verdict verdict = finder.classify(row, row == rows.back(), data);
        if (verdict == TotalsFinder::Verdict::data) data.push_back(row);
        if (verdict != TotalsFinder::Verdict::doubt) continue;
        problems.add(grid.origin.at(grid.rows[row]),
                     concat("row ", grid.rows[row].number,
                            " looks like totals; remove it, or set \"last_data_row\" to the row "
                            "where the data ends"));
    }
    return data;
}

}  // namespace

bool starts_with_mark(const Grid& grid, const Format& format, std::size_t row) {
    const std::string_view text = grid.text(grid.cells_of(row).front());
    const std::optional<std::string>& mark = format.comment_mark;
    const bool marked = mark ? !mark->empty() && text.starts_with(*mark)
                             : text.starts_with('#') || text.starts_with("//");
    return marked && !is_formula_error(text);
}

RowList find_data_rows(const Grid& grid, const Format& format, HeaderRow header,
                       Problems& problems) {
    const std::size_t first = format.first_data_row > 0 ? grid.rows_above(format.first_data_row)
                              : header.luban            ? header.row + 1
                                             : end_of_header(grid, format, header.row, problems);
    const std::size_t end =
        format.last_data_row > 0 ? grid.rows_above(format.last_data_row + 1ULL) : grid.rows.size();
    RowList rows(end - std::min(first, end));
    std::iota(rows.begin(), rows.end(), static_cast<std::uint32_t>(first));

    const std::uint16_t first_field = grid.cells_of(header.row).front().field;
    std::erase_if(rows, [&](std::size_t row) {
        const RawCell& cell = grid.cells_of(row).front();
        // Luban's own marks have the first column, and its data starts in the second.
        if (header.luban && cell.field == first_field && is_luban_mark(grid, cell)) return true;
        const bool commented = format.comment_mark &&
                               cell.field <= first_field + (header.luban ? 1 : 0) &&
                               starts_with_mark(grid, format, row);
        return commented || same_cells(grid, row, header.row);
    });
    if (header.luban) return rows;
    if (!format.comment_mark) drop_evident_comments(grid, header.row, rows, problems);
    if (!format.comment_mark || !format.comment_mark->empty())
        drop_notes(grid, header.row, rows, problems);
    return format.last_data_row > 0 ? rows : without_totals(grid, header.row, rows, problems);
}

}  // namespace uikit::tables::detail
