# How the kit declares its own libraries and programs. Nothing here touches a host's targets.

function(uikit_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    elseif(UIKIT_STRICT)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
            # The optimiser's warnings vary with the compiler, and must not stop `./run`.
            $<$<NOT:$<CONFIG:Release>>:-Werror> -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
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

# uikit_add_library(<name> [PUBLIC <target>...] [PRIVATE <target>...] [HEADERS_OF <target>]
#                   [SOURCES <file>...] [INSTALL_AS_SOURCE])
#
# Makes uikit_<name>, which users link as uikit::<name>, or leaves it out when a target that it needs
# is missing. HEADERS_OF is needed only to compile it. Without SOURCES it only gathers other targets.
function(uikit_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg INSTALL_AS_SOURCE HEADERS_OF "PUBLIC;PRIVATE;SOURCES")
    foreach(need IN LISTS arg_PUBLIC arg_PRIVATE arg_HEADERS_OF)
        if(NOT TARGET ${need})
            set_property(GLOBAL APPEND PROPERTY uikit_left_out uikit::${name})
            return()
        endif()
    endforeach()

    set(target uikit_${name})
    if(arg_SOURCES)
        add_library(${target} STATIC ${arg_SOURCES})
        target_link_libraries(${target}
            PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} $<BUILD_INTERFACE:${arg_HEADERS_OF}>)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        # In position-independent code GCC otherwise inlines no exported function, in case the
        # loader replaces it.
        target_compile_options(${target} PRIVATE
            $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-fno-semantic-interposition>)
        if(NOT PROJECT_IS_TOP_LEVEL AND NOT UIKIT_INSTALL)
            # A host compiles only the libraries that it links.
            set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
        endif()
        uikit_configure_target(${target})
    else()
        add_library(${target} INTERFACE)
        target_link_libraries(${target} INTERFACE ${arg_PUBLIC})
    endif()
    add_library(uikit::${name} ALIAS ${target})

    # For cmake/install.cmake.
    set_property(GLOBAL APPEND PROPERTY uikit_libraries ${name})
    set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})
    set_property(TARGET ${target} PROPERTY uikit_needs ${arg_PUBLIC} ${arg_PRIVATE})
    set_property(TARGET ${target} PROPERTY uikit_as_source ${arg_INSTALL_AS_SOURCE})
endfunction()

# Holds bin/ and share/. A generator with several configurations gets one for each.
get_property(uikit_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
set(uikit_program_root ${PROJECT_BINARY_DIR}$<$<BOOL:${uikit_multi_config}>:/$<CONFIG>>)

# The programs look for their data in ../share/uikit, from their own folder.
function(uikit_place_program_data data)
    set(roots .)
    if(uikit_multi_config)
        set(roots ${CMAKE_CONFIGURATION_TYPES})
    endif()
    foreach(root IN LISTS roots)
        set(share ${PROJECT_BINARY_DIR}/${root}/share)
        file(MAKE_DIRECTORY ${share})
        file(CREATE_LINK ${data} ${share}/uikit RESULT link_failure SYMBOLIC)
        if(link_failure)  # Windows lets few accounts make links
            file(COPY ${data}/ DESTINATION ${share}/uikit)
        endif()
    endforeach()
endfunction()

# uikit_add_program(<name> <source>...) makes bin/<name>, with UIKIT_VERSION defined for --version.
function(uikit_add_program name)
    add_executable(${name} ${ARGN})
    uikit_configure_target(${name})
    target_link_libraries(${name} PRIVATE uikit_startup)
    target_compile_definitions(${name} PRIVATE UIKIT_VERSION="${PROJECT_VERSION}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${uikit_program_root}/bin)
    if(PROJECT_IS_TOP_LEVEL)
        add_dependencies(programs ${name})
    endif()
endfunction()
