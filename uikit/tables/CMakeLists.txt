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

# Debian's CMake package for libzip is a fatal error unless its command-line tools are installed,
# so it is tried only where there is no pkg-config.
if(PKG_CONFIG_FOUND)
    uikit_find(libzip TARGETS libzip::zip PKG_CONFIG libzip)
else()
    uikit_find(libzip TARGETS libzip::zip PACKAGE libzip)
endif()
uikit_find(pugixml TARGETS pugixml::pugixml pugixml PACKAGE pugixml PKG_CONFIG pugixml)
if(TARGET uikit_dep::libzip AND TARGET uikit_dep::pugixml)
    add_subdirectory(xlsx)
endif()
if(UIKIT_BUILD_TOOLS)
    add_subdirectory(tool)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/tables.cmake)
