#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/luban.hpp>
#include <uikit/tables/xlsx/detail/workbook.hpp>
#include <uikit/text/cell_text.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

namespace uikit::tables::detail {
namespace {

struct Address {
    std::uint32_t field = 0;
    std::uint32_t row = 0;
};

struct Range {
    Address first;
    Address last;
};

std::optional<Address> address_of(std::string_view name) {
    std::uint32_t column = 0;
    std::size_t letters = 0;
    for (; letters < name.size() && letters < 4 && name[letters] >= 'A' && name[letters] <= 'Z';
         ++letters) {
        column = column * 26 + static_cast<std::uint32_t>(name[letters] - 'A' + 1);
    }
    const std::optional<std::uint32_t> row = unsigned_of(name.substr(letters));
    if (column == 0 || !row) return std::nullopt;
    return Address{column - 1, *row};
}

std::optional<Range> range_of(std::string_view name) {
    const std::size_t colon = name.find(':');
    const std::optional<Address> first = address_of(name.substr(0, colon));
    const std::optional<Address> last = address_of(name.substr(colon + 1));
    if (!first || !last || first->field > last->field) return std::nullopt;
    return Range{*first, *last};
}

bool sums_above(std::string formula, Address cell) {
    if (!formula.starts_with("SUM(") && !formula.starts_with("SUBTOTAL(")) return false;
    std::erase(formula, '$');
    formula.pop_back();
    const std::optional<Range> range = range_of(formula.substr(formula.find_last_of("(,") + 1));
    return range && range->first.field == cell.field && range->last.field == cell.field &&
           range->first.row < range->last.row && range->last.row < cell.row;
}

// The number as the spreadsheet shows it: 0.1 + 0.2 is stored as 0.30000000000000004. A longer
// whole number keeps its digits, so that the message about it can quote them.
Decimal as_displayed(Decimal number) {
    const int extra = static_cast<int>(number.digits.size()) - spreadsheet_digits;
    if (extra <= 0 || number.exponent + extra > 0) return number;
    std::int64_t kept =
        *Decimal{.digits = number.digits.substr(0, spreadsheet_digits)}.to_integer();
    if (number.digits[spreadsheet_digits] >= '5') ++kept;
    return *Decimal::parse(concat(number.negative ? "-" : "", kept, 'e', number.exponent + extra));
}

struct Content {
    RawKind kind = RawKind::text;
    std::string text{};
    bool punctuated = false;
};

Content moment_of(double days, CellFormat format, bool from_1904) {
    constexpr double last_day = 2'958'465;  // 9999-12-31
    const auto no_date = [&] {
        return Content{RawKind::fault, concat("a date cell that holds ", number_text(days))};
    };
    if (days < 0 || days >= last_day + 1) return no_date();
    const bool time_alone = format == CellFormat::time || (days < 1 && !from_1904);
    // NOW() leaves a fraction of a second in a date, which counts only if the format shows it.
    const std::int64_t milliseconds = time_alone || format == CellFormat::date_with_fraction
                                          ? std::llround(days * seconds_a_day * 1000)
                                          : std::llround(days * seconds_a_day) * 1000;
    std::int64_t seconds = milliseconds / 1000;
    const std::string fraction =
        number_text(static_cast<double>(milliseconds % 1000) / 1000).substr(1);
    if (time_alone) {
        const auto two = [](std::int64_t n) { return concat(n < 10 ? "0" : "", n); };
        return {RawKind::text,
                concat(two(seconds / 3600), ':', two(seconds / 60 % 60), ':', two(seconds % 60),
                       fraction),
                true};
    }
    // The 1900 system counts a 29 February 1900, which never was.
    if (!from_1904 && seconds / seconds_a_day == 60) return no_date();
    if (!from_1904 && seconds / seconds_a_day < 60) seconds += seconds_a_day;
    const Date epoch = from_1904 ? Date{1904, 1, 1} : Date{1899, 12, 30};
    const std::string date = to_date(*to_seconds(epoch) + seconds).to_string();
    if (fraction.empty()) return {RawKind::date, date};
    // `Date` has whole seconds, so only text can hold this.
    return {RawKind::text, concat(date, seconds % seconds_a_day == 0 ? "T00:00:00" : "", fraction),
            true};
}

class SheetReader {
public:
    SheetReader(Package& package, const Workbook& book, const SheetEntry& sheet,
                const ReadRequest& request)
        : package_(package), book_(book), limits_(request.limits) {
        grid.origin = {FileKind::workbook, std::string(request.file), {sheet.name}};
    }

    Result<> read_row(pugi::xml_node node) {
        const std::uint32_t number = unsigned_of(attribute_of(node, "r")).value_or(row_.number + 1);
        if (number <= row_.number) return out_of_order(concat("row ", number));
        row_ = {.first_cell = static_cast<std::uint32_t>(grid.cells.size()),
                .number = number,
                .line = number};
        std::uint32_t next_field = 0;
        for (const pugi::xml_node cell : node) {
            if (local_name(cell.name()) != "c") continue;
            const std::string_view name = attribute_of(cell, "r");
            const std::optional<Address> address =
                name.empty() ? Address{next_field} : address_of(name);
            if (!address || address->field < next_field)
                return out_of_order("cell " + in_quotes(name));
            next_field = address->field + 1;
            if (Result<> read = read_cell(cell, address->field); !read) return read;
        }
        if (grid.cells.size() > row_.first_cell) grid.rows.push_back(row_);
        return grid.check(limits_);
    }

    void note_merge(std::string_view name) {
        if (const std::optional<Range> range = range_of(name)) merges_.push_back(*range);
    }

    // A range that is formatted as a table says whether its last row holds totals. Luban reads
    // that row as any other.
    Result<> drop_totals(const SheetEntry& sheet) {
        const Result<std::vector<std::string>> parts = table_parts(package_, sheet);
        if (!parts) return parts.error();
        std::set<std::pair<std::uint32_t, std::uint32_t>> totals;  // rows and fields
        for (const std::string& part : *parts) {
            Result<> read =
                package_.scan(part, {"table"}, {.elements = 1}, [&](pugi::xml_node table) {
                    const std::optional<Range> range = range_of(attribute_of(table, "ref"));
                    if (!range || attribute_of(table, "totalsRowCount") != "1") return Result<>();
                    for (std::uint32_t f = range->first.field;
                         f <= std::min(range->last.field, last_field_) &&
                         totals.size() < grid.cells.size();
                         ++f)
                        totals.emplace(range->last.row, f);
                    return Result<>();
                });
            if (!read) return read;
        }
        if (luban_) return {};
        std::erase_if(grid.cells, [&](const RawCell& cell) {
            return totals.contains({cell.line, cell.field});
        });
        index_rows();
        return {};
    }

    // A merged cell's value is stored once and shown across its range. Rows with nothing of their
    // own stay empty.
    Result<> spread_merges() {
        std::vector<RawCell> cells;
        std::size_t effort = grid.cells.size();
        for (const Range& merge : merges_) {
            const std::size_t top = grid.rows_above(merge.first.row);
            if (top == grid.rows.size() || grid.rows[top].number != merge.first.row) continue;
            const RawCell* source = cell_in_field(grid.cells_of(top), merge.first.field);
            if (source == nullptr) continue;
            for (const RawRow& row : std::span(grid.rows).subspan(top)) {
                if (row.number > merge.last.row) break;
                for (std::uint32_t f = merge.first.field;
                     f <= std::min(merge.last.field, last_field_); ++f) {
                    if (++effort > limits_.max_cells) {
                        return beyond_limit(grid.origin.whole(), limits_.max_cells, "cells");
                    }
                    RawCell copy = placed(*source, row.number, f);
                    copy.merged_left = f > merge.first.field;
                    copy.merged_up = row.number > merge.first.row;
                    if (copy.merged_left || copy.merged_up) grid.shown_bytes += copy.size;
                    cells.push_back(copy);
                }
            }
        }
        if (!cells.empty()) overlay(std::move(cells));
        return grid.check(limits_);
    }

    Grid grid;

private:
    static RawCell placed(RawCell cell, std::uint32_t row, std::uint32_t field) {
        cell.line = row;
        cell.column = field + 1;
        cell.field = static_cast<std::uint16_t>(field);
        return cell;
    }

    // The copies win: LibreOffice can keep a value hidden under a merged cell.
    void overlay(std::vector<RawCell> copies) {
        const auto before = [](const RawCell& a, const RawCell& b) {
            return a.line != b.line ? a.line < b.line : a.field < b.field;
        };
        std::sort(copies.begin(), copies.end(), before);
        std::vector<RawCell> all(copies.size() + grid.cells.size());
        std::merge(copies.begin(), copies.end(), grid.cells.begin(), grid.cells.end(), all.begin(),
                   before);
        all.erase(std::unique(all.begin(), all.end(),
                              [&](const RawCell& a, const RawCell& b) { return !before(a, b); }),
                  all.end());
        grid.cells = std::move(all);
        index_rows();
    }

    void index_rows() {
        grid.rows.clear();
        for (std::uint32_t i = 0; i < grid.cells.size(); ++i) {
            const std::uint32_t row = grid.cells[i].line;
            if (i == 0 || row != grid.cells[i - 1].line) grid.rows.push_back({i, row, row});
        }
    }

    [[nodiscard]] Error out_of_order(std::string_view what) const {
        return package_.damaged(
            concat(what, " of sheet ", in_quotes(grid.origin.sheets[0]), " is out of order"));
    }

    Result<> read_cell(pugi::xml_node node, std::uint32_t field) {
        const std::size_t before = grid.cells.size();
        const std::string_view type = attribute_of(node, "t");
        const std::string_view value = trim(child_named(node, "v").child_value());
        RawCell cell = placed({}, row_.number, field);
        cell.sums_above = sums_above(child_named(node, "f").child_value(), {field, row_.number});
        if (type == "s" && !value.empty()) {
            add_shared(cell, value);
        } else {
            add(cell, content_of(node, type, value));
        }
        if (grid.cells.size() == before) return {};
        if (row_.number == 1 && field == 0) luban_ = starts_luban_sheet(grid.text(grid.cells[0]));
        last_field_ = std::max(last_field_, field);
        if (field < limits_.max_columns) return {};
        return beyond_limit(grid.origin.at(row_, row_.number, field + 1), limits_.max_columns,
                            "columns");
    }

    // Luban keeps the spaces around a string.
    [[nodiscard]] std::string_view trimmed(std::string_view text) const {
        return luban_ && !trim(text).empty() ? text : trim(text);
    }

    void add(RawCell cell, const Content& content) {
        cell.kind = content.kind;
        cell.punctuated = content.punctuated;
        if (const std::string_view text = trimmed(content.text); !text.empty())
            grid.add(cell, text);
    }

    // Each string is copied once, however many cells show it.
    void add_shared(RawCell cell, std::string_view value) {
        const std::optional<std::uint32_t> index = unsigned_of(value);
        if (!index || *index >= book_.string_ends.size()) {
            return add(cell, {RawKind::fault, "a reference to a string that the workbook lacks"});
        }
        const std::uint32_t start = *index == 0 ? 0 : book_.string_ends[*index - 1];
        const auto [entry, added] = copied_.try_emplace(*index);
        if (added) {
            const std::string_view text =
                trimmed({book_.strings.data() + start, book_.string_ends[*index] - start});
            entry->second = {static_cast<std::uint32_t>(grid.texts.size()),
                             static_cast<std::uint32_t>(text.size())};
            grid.texts += text;
        }
        std::tie(cell.start, cell.size) = entry->second;
        if (cell.size > 0) grid.add_shared(cell);
    }

    [[nodiscard]] bool has_result(std::string_view type, std::string_view value,
                                  bool stored) const {
        switch (book_.uncalculated) {
            case Uncalculated::none:
                return !value.empty() || (stored && (type == "str" || type == "inlineStr"));
            case Uncalculated::zeros: return !value.empty() && (value != "0" || type == "b");
            default: return false;
        }
    }

    [[nodiscard]] Content content_of(pugi::xml_node node, std::string_view type,
                                     std::string_view value) const {
        const pugi::xml_node stored = child_named(node, type == "inlineStr" ? "is" : "v");
        if (!child_named(node, "f").empty() && !has_result(type, value, !stored.empty())) {
            return {RawKind::fault,
                    "a formula that was never calculated; open the workbook in a spreadsheet, "
                    "recalculate it and save it"};
        }
        if (!stored.empty() && (type == "inlineStr" || type == "str"))
            return {RawKind::text, string_of(stored)};
        if (value.empty()) return {};
        if (type == "inlineStr") return {RawKind::text, string_of(child_named(node, "v"))};
        if (type == "e") return {RawKind::fault, "the error " + printable(value)};
        if (type == "b")
            return {RawKind::boolean, value == "0" || value == "false" ? "false" : "true"};
        if (type == "d") {
            const std::optional<std::int64_t> seconds = read_date(value, DateOrder::day_first);
            return seconds ? Content{RawKind::date, to_date(*seconds).to_string()}
                           : Content{RawKind::text, printable(value)};
        }
        const std::optional<Decimal> number = Decimal::parse(value);
        if (!number || std::abs(number->exponent) > 400)
            return {RawKind::fault, "a number cell that holds " + in_quotes(value)};
        const std::uint32_t style = unsigned_of(attribute_of(node, "s")).value_or(0);
        const CellFormat format =
            style < book_.formats.size() ? book_.formats[style] : CellFormat::plain;
        if (format != CellFormat::plain && format != CellFormat::thousands)
            return moment_of(number->to_double().value_or(-1), format, book_.counts_from_1904);
        const bool over_999 = static_cast<int>(number->digits.size()) + number->exponent > 3;
        return {RawKind::number, as_displayed(*number).to_string(),
                format == CellFormat::thousands && over_999};
    }

    Package& package_;
    const Workbook& book_;
    const Limits& limits_;
    RawRow row_;
    std::uint32_t last_field_ = 0;
    bool luban_ = false;
    std::vector<Range> merges_;
    std::unordered_map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>>
        copied_;  // start, size
};

}  // namespace

Result<Grid> read_sheet(Package& package, const Workbook& book, const SheetEntry& sheet,
                        const ReadRequest& request) {
    SheetReader reader(package, book, sheet, request);
    // Empty rows are written too, up to the last of a sheet's 2^20.
    const Package::Allowance rows_and_merges{request.limits.max_rows + request.limits.max_cells +
                                             (1U << 20U)};
    bool has_tables = false;
    // The anchor of a control has a <row> too. Asking for the anchor whole hides it.
    Result<> done = package.scan(sheet.part, {"row", "mergeCell", "tablePart", "anchor", "extLst"},
                                 rows_and_merges, [&](pugi::xml_node node) {
                                     const std::string_view name = local_name(node.name());
                                     has_tables = has_tables || name == "tablePart";
                                     if (name == "mergeCell")
                                         reader.note_merge(attribute_of(node, "ref"));
                                     return name == "row" ? reader.read_row(node) : Result<>();
                                 });
    if (done && has_tables) done = reader.drop_totals(sheet);
    if (done) done = reader.spread_merges();
    if (!done) return done.error();
    return std::move(reader.grid);
}

}  // namespace uikit::tables::detail
