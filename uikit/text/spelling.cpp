#include <uikit/text/spelling.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>
#include <array>

namespace uikit::detail {
namespace {

constexpr std::array<std::string_view, 5> wide_spaces{"\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF",
                                                      "\xE3\x80\x80", "\xEF\xBB\xBF"};

std::size_t space_at_edge(std::string_view text, bool front) noexcept {
    if (text.empty()) return 0;
    const char c = front ? text.front() : text.back();
    if (static_cast<unsigned char>(c) < 0x80) return c == ' ' || (c >= '\t' && c <= '\r') ? 1 : 0;
    for (const std::string_view space : wide_spaces) {
        if (front ? text.starts_with(space) : text.ends_with(space)) return space.size();
    }
    return 0;
}

// Drops the spaces, `_` and `-` that `name` starts with. False if nothing is left.
bool skip_word_gaps(std::string_view& name) noexcept {
    name = trim(name);
    while (name.starts_with('_') || name.starts_with('-')) name = trim(name.substr(1));
    return !name.empty();
}

// Equal but for one letter that is added, dropped, changed or swapped with its neighbour.
bool one_slip_apart(std::string_view a, std::string_view b) {
    const std::size_t shortest = std::min(a.size(), b.size());
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    if (a.empty() && b.empty()) return true;
    const bool swapped = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
    return shortest >= 3 && (swapped || (a.size() <= 1 && b.size() <= 1));
}

}  // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) noexcept {
    return std::ranges::equal(a, b, {}, lower_ascii, lower_ascii);
}

std::string_view trim(std::string_view text) noexcept {
    while (const std::size_t size = space_at_edge(text, true)) text.remove_prefix(size);
    while (const std::size_t size = space_at_edge(text, false)) text.remove_suffix(size);
    return text;
}

std::string fold_name(std::string_view name) {
    std::string folded;
    for (; skip_word_gaps(name); name.remove_prefix(1)) folded += lower_ascii(name.front());
    return folded;
}

bool same_name(std::string_view a, std::string_view b) noexcept {
    while (skip_word_gaps(a) && skip_word_gaps(b) && lower_ascii(a[0]) == lower_ascii(b[0])) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    return a.empty() && !skip_word_gaps(b);
}

std::string list_names(std::span<const std::string_view> names, std::string_view last) {
    const std::size_t shown = names.size() > 24 ? 20 : names.size();
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) text += i + 1 == names.size() ? concat(' ', last, ' ') : ", ";
        text += in_quotes(names[i]);
    }
    if (shown < names.size()) text += concat(' ', last, ' ', names.size() - shown, " more");
    return text;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest = 256;  // nobody types more, and a file's name may have megabytes
    constexpr std::size_t most_known = 10'000;  // each of a file's many problems searches them all
    if (name.size() > longest || known.size() > most_known) return {};
    const std::string folded = fold_name(name);
    for (const std::string_view candidate : known) {
        if (candidate.size() <= longest && one_slip_apart(folded, fold_name(candidate))) {
            return concat("; did you mean ", in_quotes(candidate), '?');
        }
    }
    return {};
}

}  // namespace uikit::detail
