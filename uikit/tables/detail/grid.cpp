#include <uikit/tables/detail/grid.hpp>

#include <algorithm>

namespace uikit::tables::detail {
namespace {

void add_part(Place& place, std::string_view part) {
    if (!place.within.empty()) place.within += ", ";
    place.within += part;
}

}  // namespace

Place Origin::whole() const {
    return {.file = file, .within = sheets.empty() ? "" : "sheet " + in_quotes(sheets[0])};
}

Place Origin::at(const RawRow& row) const {
    Place place = whole();
    place.line = row.line;
    if (kind == FileKind::json) place.column = row.width;
    if (!sheets.empty()) place.within = "sheet " + in_quotes(sheets[row.width]);
    return place;
}

Place Origin::at(const RawRow& row, std::uint32_t line, std::uint32_t column,
                 std::string_view heading) const {
    Place place = at(row);
    if (column > 0) {
        place.line = line;
        place.column = column;
        if (kind != FileKind::json) {
            add_part(place, concat("cell ", column_letters(column - 1), row.number));
        }
    }
    if (!heading.empty()) add_part(place, "column " + in_quotes(heading));
    return place;
}

std::span<const RawCell> Grid::cells_of(std::size_t row) const noexcept {
    const std::size_t end = row + 1 < rows.size() ? rows[row + 1].first_cell : cells.size();
    return {cells.data() + rows[row].first_cell, cells.data() + end};
}

std::size_t Grid::rows_above(std::uint64_t number) const noexcept {
    const auto above = [&](const RawRow& row) { return row.number < number; };
    return static_cast<std::size_t>(std::partition_point(rows.begin(), rows.end(), above) -
                                    rows.begin());
}

void Grid::add(RawCell cell, std::string_view content) {
    cell.start = static_cast<std::uint32_t>(texts.size());
    cell.size = static_cast<std::uint32_t>(content.size());
    texts += content;
    add_shared(cell);
}

void Grid::add_shared(const RawCell& cell) {
    shown_bytes += cell.size;
    largest_cell = std::max<std::size_t>(largest_cell, cell.size);
    cells.push_back(cell);
}

Result<> Grid::check(const Limits& limits) const {
    if (rows.size() > limits.max_rows) return beyond_limit(origin.whole(), limits.max_rows, "rows");
    if (cells.size() > limits.max_cells) {
        return beyond_limit(origin.whole(), limits.max_cells, "cells");
    }
    if (largest_cell > max_cell_bytes) {
        return beyond_limit(origin.at(rows.back()), max_cell_bytes, "bytes in a cell");
    }
    if (shown_bytes > limits.max_file_bytes) {
        return beyond_limit(origin.whole(), limits.max_file_bytes, "bytes of text");
    }
    return {};
}

double Progress::at(double share) const noexcept {
    return share >= 1 ? to : std::min(to, from + (to - from) * share);
}

bool Progress::report(std::uint64_t done, std::uint64_t total) const {
    if (callback == nullptr || !*callback) return true;
    return (*callback)(at(total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 1));
}

const RawCell* cell_in_field(std::span<const RawCell> row, std::uint32_t field) noexcept {
    const auto found = std::partition_point(
        row.begin(), row.end(), [&](const RawCell& cell) { return cell.field < field; });
    return found != row.end() && found->field == field ? &*found : nullptr;
}

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(),
                       [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string column_letters(std::uint32_t field) {
    const auto last = static_cast<char>('A' + field % 26);
    return field < 26 ? std::string(1, last) : column_letters(field / 26 - 1) + last;
}

Error beyond_limit(Place place, std::uint64_t limit, std::string_view things) {
    return {ErrorCode::too_large, std::move(place),
            concat("the table has more than the limit of ", limit, ' ', things)};
}

Error cancelled(std::string_view file) {
    return {ErrorCode::cancelled, {.file = std::string(file)}, "loading was cancelled"};
}

}  // namespace uikit::tables::detail
