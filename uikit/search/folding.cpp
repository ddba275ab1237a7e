#include <uikit/search/folding.hpp>

#include <uikit/text/spelling.hpp>

#include <utf8proc.h>

#include <array>
#include <cstddef>
#include <span>

namespace uikit {
namespace {

using Character = utf8proc_int32_t;

/// ASCII, a continuation byte, or the start of a character from U+4000 to U+9FFF, which are
/// Chinese and have one form. None of them needs decoding.
constexpr bool folds_as_a_byte(char byte) noexcept {
    const auto value = static_cast<unsigned char>(byte);
    return value < 0xC0 || (value >= 0xE4 && value <= 0xE9);
}

constexpr bool between(Character character, char32_t first, char32_t last) noexcept {
    return static_cast<char32_t>(character) - first <= last - first;
}

/// How people type the letters whose strokes and ligatures Unicode does not take apart.
constexpr std::u32string_view plain_spelling(Character letter) noexcept {
    switch (letter) {
        case U'æ': return U"ae";
        case U'œ': return U"oe";
        case U'ð':
        case U'đ': return U"d";
        case U'ħ': return U"h";
        case U'ı': return U"i";
        case U'ł': return U"l";
        case U'ø': return U"o";
        case U'ŧ': return U"t";
        case U'ґ': return U"г";
        default: return {};
    }
}

/// Takes characters apart, drops their accents, and composes what is left, so that ガ does not
/// contain カ. utf8proc's own STRIPMARK would also drop Japanese voicing and Indic vowel signs.
class Folder {
public:
    explicit Folder(std::string& folded) noexcept : folded_(folded) {}

    void add(Character character) {
        constexpr auto options =
            static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                           UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_LUMP);
        // Katakana and Hangul syllables would only be put together again.
        if (between(character, U'ァ', U'ー') || between(character, U'가', U'힣')) {
            return push_letter(character);
        }
        std::array<Character, 18> parts;  // the longest decomposition, U+FDFA's
        int unused = 0;
        const auto count = utf8proc_decompose_char(character, parts.data(), 18, options, &unused);
        if (count < 0 || count > 18) return push(character);
        for (const Character part : std::span(parts.data(), static_cast<std::size_t>(count))) {
            add_part(part);
        }
    }

    void flush() {
        const auto options = has_marks_ ? UTF8PROC_COMPOSE | UTF8PROC_STABLE : 0;
        const auto bytes = utf8proc_reencode(waiting_.data(), static_cast<utf8proc_ssize_t>(size_),
                                             static_cast<utf8proc_option_t>(options));
        folded_.append(reinterpret_cast<const char*>(waiting_.data()),
                       static_cast<std::size_t>(bytes));
        size_ = 0;
        has_marks_ = false;
    }

private:
    void add_part(Character part) {
        if (between(part, 0x0300, 0x036F)) {
            // Of these accents, Unicode's default collation keeps only the one that makes й.
            if (part == 0x0306 && size_ > 0 && waiting_[size_ - 1] == U'и')
                waiting_[size_ - 1] = U'й';
        } else if (between(part, U'ぁ', U'ゖ') || part == U'ゝ') {
            push_letter(part + Character{U'ァ' - U'ぁ'});
        } else if (const std::u32string_view plain = plain_spelling(part); !plain.empty()) {
            for (const char32_t letter : plain) push_letter(static_cast<Character>(letter));
        } else {
            push(part);
        }
    }

    void push_letter(Character letter) {
        // Half of the buffer is kept for marks, which must stay with their letter.
        if (size_ >= waiting_.size() / 2) flush();
        waiting_[size_++] = letter;
    }

    void push(Character part) {
        const utf8proc_property_t& property = *utf8proc_get_property(part);
        const bool joins = property.category == UTF8PROC_CATEGORY_MN ||
                           property.category == UTF8PROC_CATEGORY_MC ||
                           between(part, 0x1161, 0x11C2);  // a Hangul vowel or final
        if (!joins) return push_letter(part);
        if (size_ == waiting_.size() - 1) flush();  // utf8proc needs one spare element
        has_marks_ = true;
        // Marks go in canonical order, whichever was typed first.
        std::size_t at = size_++;
        for (; at > 0 && property.combining_class > 0 &&
               utf8proc_get_property(waiting_[at - 1])->combining_class > property.combining_class;
             --at) {
            waiting_[at] = waiting_[at - 1];
        }
        waiting_[at] = part;
    }

    std::string& folded_;
    std::array<Character, 64> waiting_;
    std::size_t size_ = 0;
    bool has_marks_ = false;
};

/// Folds the characters that `text` starts with, up to one that folds as a byte, and gives the
/// rest.
std::string_view fold_characters(std::string& folded, std::string_view text) {
    Folder folder(folded);
    while (!text.empty() && !folds_as_a_byte(text.front())) {
        Character character = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                           std::ssize(text), &character);
        if (size < 0) {
            folder.flush();
            folded += text.front();
            return text.substr(1);
        }
        folder.add(character);
        text.remove_prefix(static_cast<std::size_t>(size));
    }
    folder.flush();
    return text;
}

}  // namespace

void append_folded(std::string& folded, std::string_view text) {
    while (!text.empty()) {
        std::size_t plain = 0;
        while (plain < text.size() && folds_as_a_byte(text[plain])) ++plain;
        folded.append(text.substr(0, plain));
        for (char& byte : std::span(folded).last(plain)) byte = detail::lower_ascii(byte);
        if (plain == text.size()) return;
        text = fold_characters(folded, text.substr(plain));
    }
}

}  // namespace uikit
