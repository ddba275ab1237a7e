target_sources(uikit_uikit PRIVATE
    detail/cell_reader.cpp
    detail/cell_types.cpp
    detail/csv.cpp
    detail/dates.cpp
    detail/file_kind.cpp
    detail/grid.cpp
    detail/header.cpp
    detail/json_rows.cpp
    detail/luban.cpp
    detail/match_columns.cpp
    detail/numbers.cpp
    detail/read_rows.cpp
    detail/schema_check.cpp
    detail/table_data.cpp
    load.cpp
    schema.cpp
    table.cpp
)

if(TARGET uikit_dep::libzip AND TARGET uikit_dep::pugixml)
    add_subdirectory(xlsx)
endif()
if(UIKIT_BUILD_TOOLS)
    add_subdirectory(tool)
endif()
