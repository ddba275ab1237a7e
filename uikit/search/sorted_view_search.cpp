#include <uikit/list/sorted_view.hpp>
#include <uikit/search/search_query.hpp>

#include <utility>

namespace uikit {

void SortedView::search(std::string_view query) {
    if (query == searched()) return;
    SearchQuery words(query);
    const bool narrower = words.narrows(SearchQuery(searched()));
    if (words.empty()) return filter_by_text(query, {}, narrower);
    filter_by_text(
        query, [words = std::move(words)](std::string_view text) { return words.matches(text); },
        narrower);
}

}  // namespace uikit
