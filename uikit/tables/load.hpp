#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/tables/schema.hpp>
#include <uikit/tables/table.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace uikit::tables {

/// The XLSX support that `xlsx_reader` returns, for `LoadOptions::workbooks`.
struct WorkbookReader;

/// The size limits of each table. A file beyond one is refused with `ErrorCode::too_large`.
struct Limits {
    std::uint64_t max_file_bytes = 256U << 20U;    ///< At most 1 GiB, whatever is asked.
    std::uint64_t max_unpacked_bytes = 1U << 30U;  ///< Of a workbook's XML. At most 2 GiB.
    std::size_t max_rows = 5'000'000;              ///< Counts the header, but not empty rows.
    std::size_t max_columns = 16'384;              ///< At most 65,535.
    std::size_t max_cells = 20'000'000;            ///< Rows times columns, plus items of lists.
    std::size_t max_depth = 64;                    ///< Of nested JSON and XML.
    std::size_t max_problems = 1000;               ///< For the whole call. More are only counted.
};

struct LoadOptions {
    /// `xlsx_reader()` from <uikit/tables/xlsx/xlsx.hpp>, to read workbooks too.
    const WorkbookReader* workbooks = nullptr;
    Limits limits{};
    /// Called on the loading thread with the fraction done, which rises to 1. Returning false
    /// ends the load with `ErrorCode::cancelled`.
    Callback<bool(double)> progress{};
};

/// Reads a CSV, TSV, JSON or XLSX file, told apart by content, and checks it against `schema`. The
/// error lists every problem. References into other tables are left unchecked: see `load_tables`.
/// Time and memory are linear in the file's size. Safe to call from any thread.
Result<Table> load_table(std::string_view path, const Schema& schema = {},
                         const LoadOptions& options = {});

/// As `load_table`, for a file that the game has read itself. Messages call it `name`.
Result<Table> parse_table(std::string bytes, std::string_view name, const Schema& schema = {},
                          const LoadOptions& options = {});

/// Reads a table for each schema, then checks and indexes the references between them.
///
/// A table is read from its `Schema::file` in `folder`. If that is unset or missing, it is read
/// from its name plus `.csv`, `.tsv`, `.xlsx` or `.json`, so a game may ship dumps in its place.
Result<TableSet> load_tables(std::string_view folder, std::span<const Schema> schemas,
                             const LoadOptions& options = {});

/// Returns the bytes of a schema's table from the game's own storage.
using FileSource = CallbackRef<Result<std::string>(const Schema&)>;

/// As `load_tables`, for files that the game reads itself.
Result<TableSet> parse_tables(FileSource source, std::span<const Schema> schemas,
                              const LoadOptions& options = {});

}  // namespace uikit::tables
