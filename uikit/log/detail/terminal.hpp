#pragma once

#include <cstdio>

namespace uikit::detail {

/// Whether `stream` is a terminal that obeys colour codes, and its user has not asked for none.
bool wants_color(std::FILE* stream);

}  // namespace uikit::detail
