target_sources(uikit_uikit PRIVATE
    assert.cpp
    detail/code_page.cpp
    detail/decimal.cpp
    detail/encoding.cpp
    detail/data_folder.cpp
    detail/file.cpp
    detail/json.cpp
    detail/json_parser.cpp
    detail/json_reader.cpp
    detail/problems.cpp
    detail/spelling.cpp
    detail/terminal.cpp
    detail/text.cpp
    detail/utf8_console.cpp
    detail/wide_text.cpp
    executor.cpp
    parallel_for.cpp
    log.cpp
    result.cpp
)

if(WIN32)
    target_link_libraries(uikit_uikit PRIVATE shell32)
else()
    target_link_libraries(uikit_uikit PRIVATE uikit_dep::iconv)
endif()
