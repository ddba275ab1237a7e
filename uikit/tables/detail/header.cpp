#include <uikit/tables/detail/header.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace uikit::tables::detail {
namespace {

// A field with values and no heading still becomes a column, so that nothing is lost unseen.
void add_unnamed_columns(const Grid& grid, Header& header) {
    std::vector<bool> unnamed;
    for (const std::size_t row : header.data_rows) {
        for (const RawCell& cell : grid.cells_of(row)) {
            if (cell.field >= unnamed.size()) unnamed.resize(cell.field + 1U);
            unnamed[cell.field] = true;
        }
    }
    if (grid.origin.kind == FileKind::csv) {
        unnamed.resize(std::min<std::size_t>(unnamed.size(), grid.rows[header.found.row].width));
    }
    FileColumn& first = header.columns[0];
    first.only_marks = first.heading == "#" && first.first == 0 && (unnamed.empty() || !unnamed[0]);
    for (const RawCell& cell : grid.cells_of(header.found.row)) {
        if (cell.field < unnamed.size()) unnamed[cell.field] = false;
    }
    for (std::uint32_t field = 0; field < unnamed.size(); ++field) {
        if (unnamed[field])
            header.columns.push_back({field, field, "column_" + column_letters(field), true});
    }
    std::sort(header.columns.begin(), header.columns.end(),
              [](const FileColumn& a, const FileColumn& b) { return a.first < b.first; });
}

// ET marks a column of notes with a lone `#` above the header. In the first column, that would be
// a line of comments.
void drop_marked_columns(const Grid& grid, Header& header) {
    std::set<std::uint32_t> marked;
    for (std::size_t row = 0; row < header.found.row; ++row) {
        for (const RawCell& cell : grid.cells_of(row)) {
            if (cell.field > grid.cells_of(header.found.row).front().field &&
                grid.text(cell) == "#")
                marked.insert(cell.field);
        }
    }
    std::erase_if(header.columns,
                  [&](const FileColumn& column) { return marked.contains(column.first); });
}

Result<> read_headings(const Grid& grid, Header& header) {
    const RawRow& row = grid.rows[header.found.row];
    std::uint64_t bytes = 0;
    for (const RawCell& cell : grid.cells_of(header.found.row)) {
        const std::string_view heading = trim(grid.text(cell));
        if (cell.kind == RawKind::fault)
            return Error(grid.origin.at(row, cell.line, cell.column),
                         concat("expected a heading, found ", heading));
        if (cell.merged_left && !header.columns.empty()) {
            header.columns.back().last = cell.field;
            continue;
        }
        bytes += heading.size();
        if (bytes > max_cell_bytes)
            return beyond_limit(grid.origin.whole(), max_cell_bytes, "bytes of headings");
        header.columns.push_back({cell.field, cell.field, std::string(heading)});
    }
    return {};
}

Result<Header> header_of_json(const Grid& grid) {
    Header header;
    std::uint64_t bytes = 0;
    for (std::uint32_t field = 0; field < grid.keys.size(); ++field) {
        bytes += grid.keys[field].size();
        if (bytes > max_cell_bytes)
            return beyond_limit(grid.origin.whole(), max_cell_bytes, "bytes of headings");
        header.columns.push_back({field, field, grid.keys[field]});
    }
    header.data_rows.resize(grid.rows.size());
    std::iota(header.data_rows.begin(), header.data_rows.end(), 0U);
    return header;
}

}  // namespace

Result<Header> read_header(const Grid& grid, const Schema& schema, Problems& problems) {
    if (grid.origin.kind == FileKind::json) return header_of_json(grid);
    if (grid.rows.empty())
        return Error(grid.origin.whole(), "the table is empty: it has no header");

    Header header{.found = find_header(grid, schema)};
    Result<> done = check_header(grid, schema, header.found);
    if (done) done = read_headings(grid, header);
    if (done && header.found.luban) done = read_luban_header(grid, schema.format, header);
    if (!done) return done.error();
    header.data_rows = find_data_rows(grid, schema.format, header.found, problems);
    if (!header.found.luban) {
        add_unnamed_columns(grid, header);
        drop_marked_columns(grid, header);
    }
    return header;
}

}  // namespace uikit::tables::detail
