# Defines uikit_dep::entt for the tests, examples and benchmarks that use EnTT, which are left out
# without it. No library needs it. .ci/run installs it in build/entt; or set UIKIT_ENTT_INCLUDE.
find_path(UIKIT_ENTT_INCLUDE entt/entt.hpp
    PATHS ${PROJECT_SOURCE_DIR}/build/entt/include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(EXISTS "${UIKIT_ENTT_INCLUDE}/entt/entt.hpp")
    add_library(uikit_dep::entt INTERFACE IMPORTED)
    target_include_directories(uikit_dep::entt INTERFACE ${UIKIT_ENTT_INCLUDE})
else()
    message(STATUS "uikit: EnTT was not found, so its tests and examples are left out")
endif()
