#pragma once

#include <string>
#include <string_view>

namespace uikit::detail {

/// Appends `text` in the form that searches compare: Unicode's simple case folding, with "ß" as
/// "ss", Turkish "İ" and "ı" as "i", and full-width ASCII and wide spaces as the plain ones.
void append_folded(std::string& folded, std::string_view text);

/// What a user typed into a search box: words that must all occur.
class TextQuery {
public:
    TextQuery() = default;
    explicit TextQuery(std::string_view typed);

    [[nodiscard]] bool empty() const noexcept { return words_.empty(); }
    /// Whether all that this matches, `other` matches too. It may miss that it is so.
    [[nodiscard]] bool narrows(const TextQuery& other) const noexcept {
        return words_.starts_with(other.words_);
    }
    /// `scratch` saves an allocation for each text.
    [[nodiscard]] bool matches(std::string_view text, std::string& scratch) const;

private:
    std::string words_;  // folded, with one space between
};

}  // namespace uikit::detail
