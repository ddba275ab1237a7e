#include <uikit/io/encoding.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/spelling.hpp>
#include <uikit/io/detail/code_page.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <array>
#include <bitset>

namespace uikit::detail {
namespace {

struct UnicodeForm {
    std::string_view name;
    std::string_view mark;
    std::size_t unit;
    bool big_endian;
};

// UTF-32LE comes before UTF-16LE, whose mark it starts with.
constexpr std::array<UnicodeForm, 5> unicode_forms{{
    {"UTF-8", "\xEF\xBB\xBF", 1, false},
    {"UTF-32LE", {"\xFF\xFE\0\0", 4}, 4, false},
    {"UTF-32BE", {"\0\0\xFE\xFF", 4}, 4, true},
    {"UTF-16LE", "\xFF\xFE", 2, false},
    {"UTF-16BE", "\xFE\xFF", 2, true},
}};

Place place_in(std::string_view file, std::string_view text, std::size_t offset) {
    TextPosition position;
    position.advance(text, offset);
    return {.file = std::string(file), .line = position.line, .column = position.column};
}

struct Utf8Census {
    std::size_t first_stray = std::string_view::npos;
    std::size_t stray_bytes = 0;
    std::size_t sound_bytes = 0;  ///< In valid characters outside ASCII.
};

Utf8Census survey_utf8(std::string_view bytes) {
    Utf8Census census;
    for (std::size_t at = 0; at < bytes.size();) {
        if (static_cast<unsigned char>(bytes[at]) < 0x80) {
            ++at;
            continue;
        }
        const CodePoint c = first_code_point(bytes.substr(at));
        if (!c.valid) census.first_stray = std::min(census.first_stray, at);
        (c.valid ? census.sound_bytes : census.stray_bytes) += c.size;
        at += c.size;
    }
    return census;
}

Decoded decode_unicode(std::string bytes, const UnicodeForm& form) {
    if (form.unit == 1) {
        const std::size_t stray = survey_utf8(bytes).first_stray;
        bytes.resize(std::min(stray, bytes.size()));
        return {std::move(bytes), stray == std::string_view::npos};
    }
    std::size_t at = 0;
    const auto next = [&] {
        char32_t unit = 0;
        for (std::size_t i = 0; i < form.unit; ++i) {
            const std::size_t byte = form.big_endian ? i : form.unit - 1 - i;
            unit = unit << 8U | static_cast<unsigned char>(bytes[at + byte]);
        }
        at += form.unit;
        return unit;
    };
    Decoded result;
    while (at + form.unit <= bytes.size()) {
        char32_t c = next();
        if (form.unit == 2 && c >> 10U == 0x36 && at + 2 <= bytes.size()) {
            const char32_t low = next();
            if (low >> 10U != 0x37) return result;
            c = 0x10000 + ((c & 0x3FFU) << 10U | (low & 0x3FFU));
        }
        if (c > 0x10FFFF || (c >= 0xD800 && c < 0xE000)) return result;
        append_utf8(result.utf8, c);
    }
    result.complete = at == bytes.size();
    return result;
}

// Separators, digits and line breaks are ASCII, so UTF-16 has many NULs, mostly on one side.
std::string_view unmarked_utf16(std::string_view bytes) {
    const std::string_view sample = bytes.substr(0, 4096);
    std::array<std::size_t, 2> nuls{};
    for (std::size_t i = 0; i < sample.size(); ++i) nuls[i % 2] += sample[i] == '\0' ? 1U : 0U;
    if (bytes.size() % 2 != 0 || nuls[0] + nuls[1] <= 1 + sample.size() / 32) return {};
    if (nuls[1] > 4 * nuls[0]) return "UTF-16LE";
    return nuls[0] > 4 * nuls[1] ? "UTF-16BE" : "";
}

// Much Western, Japanese and Korean text is valid GBK too, but it spells rare characters.
bool reads_as_chinese(std::string_view bytes) {
    const auto byte = [&](std::size_t at) -> unsigned {
        return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U;
    };
    const auto small_letter = [&](std::size_t at) { return byte(at) >= 'a' && byte(at) <= 'z'; };
    std::size_t common = 0;
    std::size_t rare = 0;
    std::bitset<0x1900> hangul_rows;  // EUC-KR's syllables share the lead bytes B0 to C8
    bool beyond_hangul = false;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const unsigned lead = byte(at);
        if (lead <= 0x80) continue;
        const unsigned trail = byte(at + 1);
        const bool everyday = (lead >= 0xA1 && lead <= 0xA3) || (lead >= 0xB0 && lead <= 0xF7);
        const bool in_latin_word = small_letter(at - 1) && small_letter(at + 2);
        ++(everyday && trail >= 0xA1 && !in_latin_word ? common : rare);
        if (lead >= 0xB0 && lead <= 0xC8) hangul_rows.set((lead - 0xB0) << 8U | trail);
        beyond_hangul = beyond_hangul || lead > 0xC8;
        ++at;
    }
    return common > 0 && common >= rare && (beyond_hangul || hangul_rows.count() < 16);
}

Result<std::string> decode_named(std::string bytes, std::string_view file, std::string_view name) {
    const auto form = std::find_if(unicode_forms.begin(), unicode_forms.end(), [&](const auto& f) {
        return fold_name(f.name) == fold_name(name);
    });
    std::optional<Decoded> decoded = form != unicode_forms.end()
                                         ? decode_unicode(std::move(bytes), *form)
                                         : decode_code_page(bytes, name);
    if (!decoded) {
        return Error({.file = std::string(file)},
                     concat("this system knows no encoding named ", in_quotes(name)));
    }
    if (decoded->complete) return std::move(decoded->utf8);
    return Error(place_in(file, decoded->utf8, decoded->utf8.size()),
                 concat("the text is not valid ", name, " here"));
}

Result<std::string> decode_any(std::string bytes, std::string_view file, std::string_view name) {
    for (const UnicodeForm& form : unicode_forms) {
        if (!bytes.starts_with(form.mark)) continue;
        bytes.erase(0, form.mark.size());
        return decode_named(std::move(bytes), file, form.name);
    }
    if (name.empty()) name = unmarked_utf16(bytes);
    if (!name.empty()) return decode_named(std::move(bytes), file, name);
    if (bytes.find('\0') != std::string::npos) return bytes;

    const Utf8Census census = survey_utf8(bytes);
    if (census.stray_bytes == 0) return bytes;
    const bool mostly_utf8 = census.sound_bytes > 4 * census.stray_bytes;
    if (!mostly_utf8 && reads_as_chinese(bytes)) {
        // GB18030 extends GBK, but lacks the one-byte euro sign that Windows writes.
        for (const std::string_view chinese : {"GB18030", "GBK"}) {
            std::optional<Decoded> decoded = decode_code_page(bytes, chinese);
            if (decoded && decoded->complete) return std::move(decoded->utf8);
        }
    }
    return Error(place_in(file, bytes, census.first_stray),
                 concat("the byte ", printable(bytes.substr(census.first_stray, 1)),
                        mostly_utf8 ? " is not valid UTF-8, unlike the text around it"
                                    : " is not UTF-8, and the text does not read as UTF-16 or GBK; "
                                      "save the file as UTF-8, or name its encoding (such as "
                                      "windows-1252)"));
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
                                std::string_view encoding) {
    Result<std::string> text = decode_any(std::move(bytes), file, encoding);
    if (!text) return text;
    if (const std::size_t nul = text->find('\0'); nul != std::string::npos) {
        return Error(place_in(file, *text, nul), "this is not a text file: it holds a NUL byte");
    }
    // A tool that does not know of the mark keeps it as text, and may add its own.
    const std::string_view mark = unicode_forms[0].mark;
    std::size_t start = 0;
    while (std::string_view(*text).substr(start).starts_with(mark)) start += mark.size();
    text->erase(0, start);
    return text;
}

Result<std::string> read_text_file(std::string_view path, std::uint64_t max_bytes,
                                   std::string_view encoding) {
    Result<std::string> bytes = read_file(path, max_bytes);
    if (!bytes) return bytes;
    return decode_text(std::move(*bytes), path, encoding);
}

}  // namespace uikit::detail
