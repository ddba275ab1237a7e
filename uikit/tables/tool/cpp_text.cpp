#include <uikit/tables/tool/cpp_text.hpp>

#include <uikit/core/message.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <vector>

namespace uikit::tables::tool {
namespace {

using namespace uikit::detail;

// Keywords, then the lower-case macros of common platforms.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq"
    " assert errno far i386 interface linux near offsetof pascal small stderr stdin stdout unix ";

bool is_reserved(std::string_view name) {
    return reserved_words.find(concat(' ', name, ' ')) != std::string_view::npos;
}

bool is_upper(char32_t c) {
    return c >= 'A' && c <= 'Z';
}

bool is_lower(char32_t c) {
    return c >= 'a' && c <= 'z';
}

bool is_digit(char32_t c) {
    return c >= '0' && c <= '9';
}

// Letters that C++ allows and that are the same under every Unicode normal form it asks for.
bool is_foreign_letter(char32_t c) {
    return (c >= 0xC0 && c <= 0x17E && c != 0xD7 && c != 0xF7) || (c >= 0x400 && c <= 0x45F) ||
           (c >= 0x3041 && c <= 0x3096) || (c >= 0x30A1 && c <= 0x30FA) || c == 0x30FC ||
           (c >= 0x4E00 && c <= 0x9FA5) || (c >= 0xAC00 && c <= 0xD7A3);
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    char32_t previous = 0;
    while (!text.empty()) {
        const CodePoint point = first_code_point(text);
        const std::string_view bytes = text.substr(0, point.size);
        text.remove_prefix(point.size);
        const char32_t c = point.value;
        if (!is_upper(c) && !is_lower(c) && !is_digit(c) && !is_foreign_letter(c)) {
            previous = 0;
            continue;
        }
        const bool ends_acronym = !text.empty() && is_lower(static_cast<unsigned char>(text[0]));
        if (previous == 0 || (is_upper(c) && (!is_upper(previous) || ends_acronym)))
            words.emplace_back();
        words.back() += fold_name(bytes);
        previous = c;
    }
    if (words.empty()) return {"unnamed"};
    if (is_digit(static_cast<unsigned char>(words[0][0]))) words[0].insert(0, 1, 'n');
    return words;
}

// These reorder or break a line in an editor, so that a comment could be made to look like code.
bool rearranges_text(char32_t c) {
    return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

std::string Scope::snake_case(std::string_view text) {
    std::string name;
    for (const std::string& word : words_of(text)) name += name.empty() ? word : '_' + word;
    return claim(name);
}

std::string Scope::pascal_case(std::string_view text) {
    std::string name;
    for (std::string& word : words_of(text)) {
        if (is_lower(static_cast<unsigned char>(word[0])))
            word[0] = static_cast<char>(word[0] - 'a' + 'A');
        name += word;
    }
    return claim(name);
}

std::string Scope::claim(const std::string& name) {
    std::string chosen = is_reserved(name) ? name + '_' : name;
    for (int n = 2; !taken_.insert(chosen).second; ++n) chosen = concat(name, '_', n);
    return chosen;
}

bool is_namespace_name(std::string_view name) {
    const std::size_t colons = name.find("::");
    const std::string_view first = name.substr(0, colons);
    const bool legal = std::all_of(first.begin(), first.end(), [](unsigned char c) {
        return is_upper(c) || is_lower(c) || is_digit(c) || c == '_';
    });
    return legal && !first.empty() && !is_digit(static_cast<unsigned char>(first[0])) &&
           !is_reserved(first) &&
           (colons == name.npos || is_namespace_name(name.substr(colons + 2)));
}

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte >= 0x7F) {
            // An octal escape ends after three digits, where a hexadecimal one would run on.
            literal += concat('\\', byte >> 6U, byte >> 3U & 7U, byte & 7U);
        } else {
            if (c == '"' || c == '\\' || c == '?') literal += '\\';
            literal += c;
        }
    }
    literal += '"';
    return text.find('\0') == text.npos ? literal
                                        : concat("::std::string(", literal, ", ", text.size(), ')');
}

std::string doc_comment(std::string_view text, std::string_view indent) {
    std::string comment;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        std::string_view rest = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(rest.size());
        std::string line;
        while (!rest.empty()) {
            const CodePoint c = first_code_point(rest);
            append_utf8(line, rearranges_text(c.value) ? U' ' : c.value);
            rest.remove_prefix(c.size);
        }
        line = printable(trim(line));
        // A backslash, or its trigraph, would pull the next line into the comment.
        if (line.ends_with('\\') || line.ends_with("?\?/")) line += " .";
        comment += concat(indent, "/// ", line, '\n');
    }
    return comment;
}

}  // namespace uikit::tables::tool
