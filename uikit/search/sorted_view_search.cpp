#include <uikit/list/sorted_view.hpp>
#include <uikit/search/folding.hpp>
#include <uikit/search/search_query.hpp>

namespace uikit {

void SortedView::search(std::string_view query) {
    if (query != searched()) search_for(query, SearchQuery(query).words(), append_folded);
}

}  // namespace uikit
