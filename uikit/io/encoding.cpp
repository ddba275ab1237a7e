#include <uikit/io/encoding.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/detail/code_page.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>

namespace uikit::detail {
namespace {

struct ByteOrderMark {
    std::string_view encoding;
    std::string_view bytes;
};

// UTF-32LE comes before UTF-16LE, whose mark it starts with.
constexpr std::array<ByteOrderMark, 5> byte_order_marks{{
    {"UTF-8", "\xEF\xBB\xBF"},
    {"UTF-32LE", {"\xFF\xFE\0\0", 4}},
    {"UTF-32BE", {"\0\0\xFE\xFF", 4}},
    {"UTF-16LE", "\xFF\xFE"},
    {"UTF-16BE", "\xFE\xFF"},
}};

Place place_in(std::string_view file, std::string_view text, std::size_t offset) {
    TextPosition position;
    position.advance(text, offset);
    return {.file = std::string(file), .line = position.line, .column = position.column};
}

/// How many bytes come before the first that is NUL or not UTF-8.
std::size_t text_size(std::string_view bytes) {
    std::size_t size = 0;
    while (size < bytes.size() && bytes[size] != '\0') {
        if (static_cast<unsigned char>(bytes[size]) < 0x80) {
            ++size;
        } else if (const CodePoint c = first_code_point(bytes.substr(size)); c.valid) {
            size += c.size;
        } else {
            break;
        }
    }
    return size;
}

}  // namespace

void TextPosition::advance(std::string_view text, std::size_t target) noexcept {
    const char* const bytes = text.data();
    for (target = std::min(target, text.size()); offset < target; ++offset) {
        const char c = bytes[offset];
        if (c == '\r' || c == '\n') {
            if (c == '\r' || offset == 0 || bytes[offset - 1] != '\r') ++line;
            column = 1;
        } else if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80) {
            ++column;
        }
    }
}

Result<std::string> decode_text(std::string bytes, std::string_view file,
                                std::optional<std::string_view> encoding) {
    std::string_view name = encoding.value_or("");
    const auto mark = std::ranges::find_if(
        byte_order_marks, [&](const ByteOrderMark& each) { return bytes.starts_with(each.bytes); });
    if (mark != byte_order_marks.end()) {
        name = mark->encoding;
        bytes.erase(0, mark->bytes.size());
    }

    bool converted_all = true;
    if (!name.empty() && fold_name(name) != "utf8") {
        std::optional<Decoded> decoded = decode_code_page(bytes, name);
        if (!decoded) {
            return Error(ErrorCode::unsupported, {.file = std::string(file)},
                         concat("this system knows no encoding named ", in_quotes(name)));
        }
        bytes = std::move(decoded->utf8);
        converted_all = decoded->complete;
    }

    if (const std::size_t size = text_size(bytes); size < bytes.size() || !converted_all) {
        const Place place = place_in(file, bytes, size);
        const bool nul = size < bytes.size() && bytes[size] == '\0';
        if (!name.empty()) {
            return Error(place, nul ? concat("this is not ", name, " text: it holds a NUL byte")
                                    : concat("the text is not valid ", name, " here"));
        }
        const std::string found =
            nul ? "a NUL byte" : concat("the byte ", printable(bytes.substr(size, 1)));
        const char* const examples = nul ? "utf-16le" : "gbk, shift_jis, euc-kr or windows-1252";
        return Error(
            ErrorCode::unsupported, place,
            concat("this is not UTF-8 text, as it holds ", found, "; save the file as UTF-8",
                   encoding ? concat(", or name its encoding, such as ", examples) : ""));
    }

    // A tool that does not know of the mark keeps it as text, and may add its own.
    const std::string_view utf8_mark = byte_order_marks[0].bytes;
    std::size_t start = 0;
    while (std::string_view(bytes).substr(start).starts_with(utf8_mark)) start += utf8_mark.size();
    bytes.erase(0, start);
    return bytes;
}

}  // namespace uikit::detail
