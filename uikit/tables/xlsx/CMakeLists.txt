uikit_add_library(xlsx
    detail/package.cpp
    detail/sheet.cpp
    detail/workbook.cpp
    xlsx.cpp
)
target_link_libraries(uikit_xlsx PUBLIC uikit::uikit PRIVATE uikit_dep::libzip uikit_dep::pugixml)
