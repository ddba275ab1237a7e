#include <uikit/search/search_query.hpp>

#include <uikit/search/folding.hpp>

#include <algorithm>

namespace uikit {

SearchQuery::SearchQuery(std::string_view typed) {
    append_folded(folded_text_, typed);
    for (const char byte : folded_text_) {
        if (byte != ' ' && (byte < '\t' || byte > '\r')) {
            words_ += byte;
        } else if (!words_.empty() && words_.back() != ' ') {
            words_ += ' ';
        }
    }
    if (words_.ends_with(' ')) words_.pop_back();
}

bool SearchQuery::matches(std::initializer_list<std::string_view> texts) const {
    if (empty()) return true;
    folded_text_.clear();
    for (const std::string_view text : texts) {
        if (!folded_text_.empty()) folded_text_ += ' ';
        append_folded(folded_text_, text);
    }
    for (std::string_view rest = words_; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        if (folded_text_.find(word) == std::string::npos) return false;
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return true;
}

}  // namespace uikit
