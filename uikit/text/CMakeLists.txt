uikit_add_library(text
    PUBLIC uikit::core
    SOURCES
        cell_text.cpp
        decimal.cpp
        spelling.cpp
        translator.cpp
)
