#include <uikit/save/detail/stray_bytes.hpp>

#include <uikit/core/message.hpp>

#include <charconv>

namespace uikit::detail {

bool has_stray_bytes(std::string_view text) noexcept {
    return !is_valid_utf8(text) || text.find(byte_escape) != text.npos;
}

std::string escape_bytes(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const CodePoint first = first_code_point(text);
        const bool plain = first.valid && !text.starts_with(byte_escape);
        const std::size_t size = plain ? first.size : 1;
        if (plain) {
            escaped += text.substr(0, size);
        } else {
            escaped += concat(byte_escape, hex(static_cast<unsigned char>(text[0]), 2));
        }
        text.remove_prefix(size);
    }
    return escaped;
}

std::string unescape_bytes(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; (at = text.find(byte_escape)) != text.npos;) {
        const std::string_view digits = text.substr(at + byte_escape.size(), 2);
        unsigned char byte = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
        if (byte >= 0x80) {
            bytes += concat(text.substr(0, at), static_cast<char>(byte));
            text.remove_prefix(at + byte_escape.size() + digits.size());
        } else {
            bytes += text.substr(0, at + byte_escape.size());
            text.remove_prefix(at + byte_escape.size());
        }
    }
    return bytes += text;
}

}  // namespace uikit::detail
