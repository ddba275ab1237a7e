uikit_add_library(list
    PUBLIC uikit::events
    SOURCES
        detail/geometry.cpp
        detail/item_order.cpp
        detail/list_state.cpp
        detail/own_keys.cpp
        detail/rearrangement.cpp
        detail/scroller.cpp
        detail/scroller_motion.cpp
        detail/size_tree.cpp
        detail/view_state.cpp
        recycler.cpp
        selection.cpp
        sorted_view.cpp
        virtual_list.cpp
        virtual_list_scrolling.cpp
)
