#pragma once

#include <string>
#include <string_view>

// Threads: any thread may call this function.

namespace uikit {

/// Appends UTF-8 `text` to `folded` in the form that every search compares. Two texts have the same
/// form if they differ only in case, width, composition, kind of kana, or the accents of Latin,
/// Greek and Cyrillic. Bytes that are not UTF-8 are kept.
///
/// The form follows the Unicode version of utf8proc, so do not store it in a file.
void append_folded(std::string& folded, std::string_view text);

}  // namespace uikit
