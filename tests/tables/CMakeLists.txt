uikit_add_tests(tables REAL_DATA SOAK SOURCES
    csv_test.cpp
    json_rows_test.cpp
    layout_test.cpp
    luban_test.cpp
    real_data_test.cpp
    references_test.cpp
    scale_test.cpp
    schema_test.cpp
    table_test.cpp
    translations_test.cpp
    types_test.cpp
)

if(TARGET uikit::xlsx)
    target_sources(tables_tests PRIVATE workbook_builder.cpp xlsx_test.cpp)
    target_link_libraries(tables_tests PRIVATE uikit::xlsx uikit_dep::libzip)
endif()

if(TARGET uikit-tables)
    target_sources(tables_tests PRIVATE codegen_test.cpp template_test.cpp tool_test.cpp
        ${PROJECT_SOURCE_DIR}/uikit/tables/tool/csv_template.cpp)
    uikit_generate_tables(tables_tests
        HEADER game_tables.hpp SCHEMA data/game.schema.json NAMESPACE game::config)
    uikit_generate_tables(tables_tests HEADER unit_tables.hpp FILE data/units.csv)

    # clang-tidy cannot read these tests until their headers exist.
    get_target_property(headers tables_tests SOURCES)
    list(FILTER headers INCLUDE REGEX "_tables\\.hpp$")
    add_custom_target(generated_headers DEPENDS ${headers})
endif()
