target_sources(uikit_uikit PRIVATE box_selection.cpp)
