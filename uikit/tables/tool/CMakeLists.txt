uikit_add_program(uikit-tables
    codegen.cpp
    commands.cpp
    cpp_text.cpp
    csv_template.cpp
    main.cpp
)
target_link_libraries(uikit-tables PRIVATE uikit::tables uikit_dep::cli11)
if(TARGET uikit::xlsx)
    target_link_libraries(uikit-tables PRIVATE uikit::xlsx)
    target_compile_definitions(uikit-tables PRIVATE UIKIT_HAS_XLSX)
endif()
