#include <uikit/core/message.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace uikit::detail {
namespace {

bool is_control(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0);
}

void append_escape(std::string& text, char byte) {
    switch (byte) {
        case '\n': text += "\\n"; break;
        case '\r': text += "\\r"; break;
        case '\t': text += "\\t"; break;
        default: text += "\\x" + hex(static_cast<unsigned char>(byte), 2);
    }
}

}  // namespace

CodePoint first_code_point(std::string_view text) noexcept {
    constexpr CodePoint invalid{0xFFFD, 1, false};
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1, true};
    if (lead < 0xC0 || lead > 0xF4) return invalid;

    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (text.size() < size) return invalid;
    char32_t value = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if ((byte & 0xC0U) != 0x80) return invalid;
        value = value << 6U | (byte & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = value >= 0xD800 && value < 0xE000;
    if (value < smallest[size] || value > 0x10FFFF || surrogate) return invalid;
    return {value, size, true};
}

bool is_valid_utf8(std::string_view text) noexcept {
    while (!text.empty()) {
        const CodePoint first = first_code_point(text);
        if (!first.valid) return false;
        text.remove_prefix(first.size);
    }
    return true;
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    const unsigned trailing = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> trailing) | (code_point >> (6 * trailing)));
    for (unsigned i = trailing; i-- > 0;) {
        text += static_cast<char>(0x80U | ((code_point >> (6 * i)) & 0x3FU));
    }
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const CodePoint c = first_code_point(text);
        const std::string_view bytes = text.substr(0, c.size);
        if (c.valid && !is_control(c.value)) {
            result += bytes;
        } else {
            for (const char byte : bytes) append_escape(result, byte);
        }
        text.remove_prefix(c.size);
    }
    return result;
}

std::string shortened(std::string_view text, std::size_t most_characters) {
    std::size_t end = 0;
    for (std::size_t n = 0; n < most_characters && end < text.size(); ++n) {
        end += first_code_point(text.substr(end)).size;
    }
    return concat(text.substr(0, end), end < text.size() ? "..." : "");
}

std::string hex(std::uint64_t number, std::size_t digits) {
    std::array<char, 16> buffer{};
    std::string text(buffer.data(),
                     std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, 16).ptr);
    return text.insert(0, digits - std::min(digits, text.size()), '0');
}

std::string in_quotes(std::string_view text) {
    return concat('"', printable(shortened(text, 80)), '"');
}

}  // namespace uikit::detail
