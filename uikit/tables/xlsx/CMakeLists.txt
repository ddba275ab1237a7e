uikit_add_library(xlsx
    PUBLIC uikit::uikit
    PRIVATE uikit_dep::libzip uikit_dep::pugixml
    SOURCES
        detail/package.cpp
        detail/sheet.cpp
        detail/workbook.cpp
        xlsx.cpp
)
