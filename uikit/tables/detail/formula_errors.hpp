#pragma once

#include <string_view>

namespace uikit::tables::detail {

/// Whether `text` is what Excel or LibreOffice, in any language, writes into CSV for a formula that
/// failed: `#DIV/0!`, `#BEZUG!`, `#NV`, `Err:502`.
bool is_formula_error(std::string_view text);

}  // namespace uikit::tables::detail
