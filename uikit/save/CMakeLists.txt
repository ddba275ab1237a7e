uikit_add_library(save
    PUBLIC uikit::inventory uikit::red_dot uikit_dep::json
    PRIVATE uikit::io
    SOURCES
        detail/envelope.cpp
        detail/save_files.cpp
        dot_sections.cpp
        inventory_section.cpp
        save_game.cpp
        section.cpp
)
