#pragma once

#include <uikit/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace uikit::detail {

/// The contents of a text file as valid UTF-8 with no byte order mark. Line endings are kept.
///
/// A byte order mark always decides. Without one, `encoding` does ("windows-1252", "shift_jis"),
/// and when that is empty, UTF-8, UTF-16 and GBK are told apart by content. Anything else, and any
/// NUL, is refused with its line and column in `file`.
Result<std::string> decode_text(std::string bytes, std::string_view file,
                                std::string_view encoding = {});

/// `read_file`, then `decode_text`.
Result<std::string> read_text_file(std::string_view path, std::uint64_t max_bytes,
                                   std::string_view encoding = {});

/// Counts lines and columns through UTF-8 text as an editor does: by character, with any of LF,
/// CRLF and CR ending a line.
struct TextPosition {
    std::size_t offset = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    /// Moves forward to the byte `target` of `text`.
    void advance(std::string_view text, std::size_t target) noexcept;
};

}  // namespace uikit::detail
