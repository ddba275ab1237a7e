uikit_add_library(search
    PUBLIC uikit::list uikit::text
    PRIVATE uikit_dep::utf8proc
    SOURCES
        folding.cpp
        natural_order.cpp
        search_query.cpp
        sorted_view_search.cpp
)
