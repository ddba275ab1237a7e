#pragma once

#include <string>
#include <string_view>

// Threads: any thread may call this function.

namespace uikit {

/// A sort key for UTF-8 `text`, to compare with `<`. Numbers sort by their value, so "Sword 2"
/// comes before "Sword 10", and case, width and accents do not matter. Letters are in Unicode's
/// order, which is not every language's. Do not store a key in a file.
///
///     view.sort_by_key([&](std::size_t item) { return uikit::natural_key(names[item]); });
[[nodiscard]] std::string natural_key(std::string_view text);

}  // namespace uikit
