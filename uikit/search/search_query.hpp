#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// Threads: use a query on one thread at a time, even if it is const. Give each thread a copy.

namespace uikit {

/// What a player typed into a search box. A text matches if it contains every word, in any order,
/// once `append_folded` has folded both. No character is a wildcard.
class SearchQuery {
public:
    SearchQuery() = default;
    explicit SearchQuery(std::string_view typed);

    /// Whether the query has no words, and so matches every text.
    [[nodiscard]] bool empty() const noexcept { return words_.empty(); }
    /// Allocates only for a text longer than any that this query has seen.
    [[nodiscard]] bool matches(std::string_view text) const { return matches({text}); }
    /// Whether each word is in one of `texts`, such as the columns of a row.
    [[nodiscard]] bool matches(std::initializer_list<std::string_view> texts) const;
    /// The words that must occur, folded, with one space between them.
    [[nodiscard]] std::string_view words() const noexcept { return words_; }

private:
    std::string words_;
    mutable std::string folded_text_;
};

}  // namespace uikit
