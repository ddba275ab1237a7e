# How the kit declares its own libraries and programs. Nothing here touches a host's targets.

function(uikit_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    if(MSVC)
        # The sources are UTF-8, and their [[gnu::...]] attributes are only hints.
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /wd5030)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    elseif(UIKIT_STRICT)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Werror
            -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
        # When it optimises, GCC raises this falsely for std::optional.
        target_compile_options(${target} PRIVATE
            $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Wno-maybe-uninitialized>)
        # Clang 19 raises this inside libstdc++ 12's std::stable_sort. GCC still checks our own code.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    endif()
    if(CMAKE_UNITY_BUILD)
        # GCC takes an included .cpp file for a header, and warns of its anonymous namespaces.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
        cmake_language(EVAL CODE "cmake_language(DEFER CALL uikit_unify_by_folder ${target})")
    endif()
endfunction()

# A unity build joins the sources of one folder, so a private name must be unique only there.
function(uikit_unify_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        if(source MATCHES "_bench\\.cpp$")
            # Alone, so that one benchmark cannot change what is inlined in another.
            cmake_path(GET source STEM folder)
        endif()
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
    endforeach()
endfunction()

# uikit_add_library(<name> [<source>...]) makes uikit_<name>, which users link as uikit::<name>.
function(uikit_add_library name)
    add_library(uikit_${name} STATIC ${ARGN})
    add_library(uikit::${name} ALIAS uikit_${name})
    set_target_properties(uikit_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
    # In position-independent code GCC otherwise inlines no exported function, in case the loader
    # replaces it.
    target_compile_options(uikit_${name} PRIVATE
        $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-fno-semantic-interposition>)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT UIKIT_INSTALL)
        # A host compiles only the libraries that it links.
        set_target_properties(uikit_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    uikit_configure_target(uikit_${name})
endfunction()

# uikit_add_program(<name> <source>...) makes bin/<name>, with UIKIT_VERSION defined for --version.
function(uikit_add_program name)
    add_executable(${name} ${ARGN})
    uikit_configure_target(${name})
    target_compile_definitions(${name} PRIVATE UIKIT_VERSION="${PROJECT_VERSION}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(PROJECT_IS_TOP_LEVEL)
        add_dependencies(programs ${name})
    endif()
endfunction()
