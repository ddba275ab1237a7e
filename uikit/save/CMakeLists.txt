uikit_add_library(save
    PUBLIC uikit::inventory uikit::red_dot uikit_dep::json
    PRIVATE uikit::io
    SOURCES
        detail/encoder.cpp
        detail/envelope.cpp
        detail/file_jobs.cpp
        detail/load.cpp
        detail/save_files.cpp
        detail/save_state.cpp
        detail/save_tree.cpp
        detail/section_copy.cpp
        detail/section_load.cpp
        detail/stray_bytes.cpp
        dot_sections.cpp
        inventory_section.cpp
        save_game.cpp
        section.cpp
)
