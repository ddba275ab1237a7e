#pragma once

#include <uikit/core/message.hpp>
#include <uikit/io/json.hpp>
#include <uikit/io/problems.hpp>
#include <uikit/tables/load.hpp>
#include <uikit/text/spelling.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace uikit::tables::detail {

using namespace uikit::detail;

enum class FileKind : std::uint8_t { csv, json, workbook };

/// What the file itself says that a cell is.
enum class RawKind : std::uint8_t {
    text,
    number,   ///< Spelled as in JSON.
    boolean,  ///< `true` or `false`.
    date,     ///< Spelled as by `Date::to_string`.
    nested,   ///< A JSON array or object.
    null,
    fault,  ///< Has no value. The text says what was found: `the error #DIV/0!`.
};

struct RawCell {
    std::uint32_t start = 0;  ///< In `Grid::texts`.
    std::uint32_t size = 0;
    std::uint32_t line = 0;
    std::uint32_t column = 0;  ///< For messages: the field from 1, or in JSON the character.
    std::uint16_t field = 0;   ///< From 0.
    RawKind kind = RawKind::text;
    bool merged_left : 1 = false;  ///< A copy of a merged cell that starts further left.
    bool merged_up : 1 = false;
    bool punctuated : 1 = false;  ///< A number that its format shows as `1,200` or `08:30`.
    bool sums_above : 1 = false;  ///< A formula such as `SUM(B2:B9)`, further down in column B.
};

struct RawRow {
    std::uint32_t first_cell = 0;
    std::uint32_t number = 0;  ///< As a spreadsheet counts, which in CSV can be behind the line.
    std::uint32_t line = 0;
    /// CSV: how many fields, empty ones too. JSON: the row's column. XLSX: its place in `sheets`.
    std::uint32_t width = 0;
};

/// Enough about a file to name a place in it.
struct Origin {
    FileKind kind = FileKind::csv;
    std::string file{};
    std::vector<std::string> sheets{};  ///< Of a workbook. Only a Luban table has more than one.

    [[nodiscard]] Place whole() const;
    [[nodiscard]] Place at(const RawRow& row) const;
    /// `column` is 0 for a cell that the file does not have.
    [[nodiscard]] Place at(const RawRow& row, std::uint32_t line, std::uint32_t column,
                           std::string_view heading = {}) const;
};

inline constexpr std::size_t max_cell_bytes = 16U << 20U;

/// A file's cells before any meaning is given to them. Empty cells and rows are left out.
struct Grid {
    Origin origin{};
    char delimiter = 0;
    std::vector<std::string> keys{};  ///< JSON has no header row: this names each field.
    std::string texts{};
    std::vector<RawCell> cells{};
    std::vector<RawRow> rows{};
    /// Counts a text once for each cell that shows it, since each of those may be copied.
    std::uint64_t shown_bytes = 0;
    std::size_t largest_cell = 0;

    [[nodiscard]] std::string_view text(const RawCell& cell) const noexcept {
        return {texts.data() + cell.start, cell.size};
    }
    [[nodiscard]] std::span<const RawCell> cells_of(std::size_t row) const noexcept;
    /// How many of `rows` come before the row with this number.
    [[nodiscard]] std::size_t rows_above(std::uint64_t number) const noexcept;
    /// Appends `cell`, with a copy of `content`, to the row being built.
    void add(RawCell cell, std::string_view content);
    /// Appends `cell`, whose text is already in `texts`.
    void add_shared(const RawCell& cell);
    /// Refuses a grid that has grown past a limit.
    Result<> check(const Limits& limits) const;
};

/// A share of the caller's progress bar.
struct Progress {
    const Callback<bool(double)>* callback = nullptr;
    double from = 0;
    double to = 1;

    [[nodiscard]] Progress part(double start, double end) const noexcept {
        return {callback, at(start), at(end)};
    }
    /// One of `count` equal parts.
    [[nodiscard]] Progress nth(std::size_t index, std::size_t count) const noexcept {
        const auto parts = static_cast<double>(count);
        return part(static_cast<double>(index) / parts, static_cast<double>(index + 1) / parts);
    }
    /// False when the caller wants the load to end.
    [[nodiscard]] bool report(std::uint64_t done, std::uint64_t total) const;
    [[nodiscard]] double at(double share) const noexcept;
};

struct ReadRequest {
    std::string_view file;
    const Schema& schema;
    const Limits& limits;
    Progress progress;
};

/// The cell of a row that is in `field`, or null.
const RawCell* cell_in_field(std::span<const RawCell> row, std::uint32_t field) noexcept;
bool is_ascii(std::string_view text);
/// `A` for field 0, `AA` for 26.
std::string column_letters(std::uint32_t field);
Error beyond_limit(Place place, std::uint64_t limit, std::string_view things);
Error cancelled(std::string_view file);

RawKind raw_kind_of(Json value);

Result<Grid> read_csv(std::string_view text, const ReadRequest& request);
Result<Grid> read_json_rows(std::string text, const ReadRequest& request, Problems& problems);
/// Picks the reader by content, and gives one grid, or one for each sheet of a Luban table. Faults
/// that leave the other rows readable go to `problems`.
Result<std::vector<Grid>> read_grids(std::string bytes, const ReadRequest& request,
                                     const WorkbookReader* workbooks, Problems& problems);

}  // namespace uikit::tables::detail

struct uikit::tables::WorkbookReader {
    /// The sheet that the schema names, or else each that may hold the table.
    Result<std::vector<detail::Grid>> (*read)(std::string_view bytes,
                                              const detail::ReadRequest& request);
};
