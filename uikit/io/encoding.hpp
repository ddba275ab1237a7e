#pragma once

#include <uikit/core/result.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace uikit::detail {

/// The contents of a text file as valid UTF-8 with no byte order mark. Line endings are kept.
///
/// The bytes are UTF-8, unless a byte order mark or else `encoding` ("gbk", "windows-1252") names
/// another encoding. Nothing is guessed: bytes that do not fit, and any NUL, are refused with their
/// line and column in `file`. Pass `encoding`, even an empty one, when the user has a way to name
/// it, so that the refusal offers that way out.
Result<std::string> decode_text(std::string bytes, std::string_view file,
                                std::optional<std::string_view> encoding = std::nullopt);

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
