#pragma once

#include <uikit/tables/load.hpp>

// Threads: the reader has no state, so any number of loads may share it.

namespace uikit::tables {

/// Lets a load read XLSX workbooks: `load_table(path, schema, {.workbooks = xlsx_reader()})`.
/// It lives in the target `uikit::xlsx`, which a game that ships CSV or JSON leaves out.
const WorkbookReader* xlsx_reader() noexcept;

}  // namespace uikit::tables
