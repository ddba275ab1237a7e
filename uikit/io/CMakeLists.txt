if(NOT WIN32)
    set(iconv uikit_dep::iconv)
endif()
uikit_add_library(io
    PUBLIC uikit::text
    PRIVATE uikit_dep::json ${iconv}
    SOURCES
        detail/code_page.cpp
        durable_file.cpp
        encoding.cpp
        file.cpp
        json.cpp
        json_parser.cpp
        json_reader.cpp
        problems.cpp
        wide_text.cpp
)
