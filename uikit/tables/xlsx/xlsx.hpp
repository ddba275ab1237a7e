#pragma once

#include <uikit/tables/load.hpp>

namespace uikit::tables {

/// Lets a load read XLSX workbooks: `load_table(path, schema, {.workbooks = xlsx_reader()})`.
/// It lives in the target `uikit::xlsx`, which a game that ships CSV or JSON leaves out.
/// The reader has no state, so loads on any number of threads may share it.
const WorkbookReader* xlsx_reader() noexcept;

}  // namespace uikit::tables
