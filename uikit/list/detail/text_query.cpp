#include <uikit/list/detail/text_query.hpp>

#include <uikit/core/message.hpp>
#include <uikit/list/detail/case_folding.hpp>

#include <algorithm>
#include <cstddef>

namespace uikit::detail {
namespace {

constexpr char fold_ascii(char byte) noexcept {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

char32_t fold_character(char32_t character) noexcept {
    const FoldingRun* run =
        std::partition_point(folding_runs.data(), folding_runs.data() + folding_runs.size(),
                             [character](const FoldingRun& each) { return each.last < character; });
    if (character > folding_runs.back().last || character < run->first ||
        (character - run->first) % run->stride != 0) {
        return character;
    }
    return character + static_cast<char32_t>(run->offset);
}

/// ASCII, a continuation byte, or the start of a character from U+4000 to U+9FFF, which are
/// Chinese and have no case. None of them needs decoding.
constexpr bool folds_as_a_byte(char byte) noexcept {
    const auto value = static_cast<unsigned char>(byte);
    return value < 0xC0 || (value >= 0xE4 && value <= 0xE9);
}

}  // namespace

void append_folded(std::string& folded, std::string_view text) {
    while (!text.empty()) {
        std::size_t plain = 0;
        while (plain < text.size() && folds_as_a_byte(text[plain])) ++plain;
        folded.append(text.substr(0, plain));
        char* const end = folded.data() + folded.size();
        std::transform(end - plain, end, end - plain, fold_ascii);
        text.remove_prefix(plain);
        if (text.empty()) return;

        const CodePoint next = first_code_point(text);
        const char32_t character = fold_character(next.value);
        if (character == U'ß') {
            folded += "ss";
        } else {
            append_utf8(folded, character);
        }
        text.remove_prefix(next.size);
    }
}

TextQuery::TextQuery(std::string_view typed) {
    append_folded(words_, typed);
    std::size_t kept = 0;
    for (const char byte : words_) {
        const bool blank = byte == ' ' || (byte >= '\t' && byte <= '\r');
        if (!blank || (kept > 0 && words_[kept - 1] != ' ')) words_[kept++] = blank ? ' ' : byte;
    }
    words_.resize(kept > 0 && words_[kept - 1] == ' ' ? kept - 1 : kept);
}

bool TextQuery::matches(std::string_view text, std::string& scratch) const {
    scratch.clear();
    append_folded(scratch, text);
    for (std::string_view rest = words_; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        if (scratch.find(word) == std::string::npos) return false;
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return true;
}

}  // namespace uikit::detail
