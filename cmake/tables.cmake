# uikit_generate_tables(<target> HEADER <name> [SCHEMA <file>] [FILE <table> [SHEET <name>]]
#                       [NAMESPACE <name>] [DEPENDS <file>...])
#
# Runs `uikit-tables codegen` at build time, and lets <target> include the result as <name>. The
# header is written again when SCHEMA, FILE or one of DEPENDS changes. The tool is the kit's own
# (UIKIT_BUILD_TOOLS), or the program that UIKIT_TABLES_PROGRAM names, as a cross build needs.
function(uikit_generate_tables target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;SCHEMA;FILE;SHEET;NAMESPACE" DEPENDS)
    if(NOT arg_HEADER OR NOT (arg_SCHEMA OR arg_FILE) OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "uikit_generate_tables needs a HEADER, and a SCHEMA or a FILE")
    endif()
    if(UIKIT_TABLES_PROGRAM)
        set(tool ${UIKIT_TABLES_PROGRAM})
    elseif(TARGET uikit-tables)
        set(tool uikit-tables)
    else()
        message(FATAL_ERROR "uikit_generate_tables needs uikit-tables: turn on UIKIT_BUILD_TOOLS, "
                            "or set UIKIT_TABLES_PROGRAM to a built copy")
    endif()

    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_tables)
    set(header ${folder}/${arg_HEADER})
    set(arguments --output ${header})
    if(arg_FILE)
        cmake_path(ABSOLUTE_PATH arg_FILE)
        list(APPEND arguments ${arg_FILE})
    endif()
    if(arg_SCHEMA)
        cmake_path(ABSOLUTE_PATH arg_SCHEMA)
        list(APPEND arguments --schema ${arg_SCHEMA})
    endif()
    if(DEFINED arg_SHEET)
        list(APPEND arguments --sheet ${arg_SHEET})
    endif()
    if(arg_NAMESPACE)
        list(APPEND arguments --namespace ${arg_NAMESPACE})
    endif()

    add_custom_command(OUTPUT ${header}
        COMMAND ${tool} codegen ${arguments}
        DEPENDS ${tool} ${arg_SCHEMA} ${arg_FILE} ${arg_DEPENDS}
        COMMENT "Generating ${arg_HEADER}"
        VERBATIM)
    target_sources(${target} PRIVATE ${header})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
    # Names and comments in the header are UTF-8, which MSVC would read in the system's code page.
    target_compile_options(${target} PUBLIC
        $<BUILD_INTERFACE:$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/utf-8>>)
endfunction()
