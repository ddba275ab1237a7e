uikit_add_library(content
    PUBLIC uikit::battle
    PRIVATE uikit::tables
    SOURCES
        detail/changes.cpp
        detail/loader.cpp
        detail/rule_file.cpp
        detail/rule_tables.cpp
        scenario.cpp
        setup.cpp
)
