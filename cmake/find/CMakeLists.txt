# The project in which uikit_rehearse runs one SEARCH, and uses the first of TARGETS that it defines.
cmake_minimum_required(VERSION 3.25)
project(uikit_search LANGUAGES CXX)
include(find.cmake)

file(TOUCH ${PROJECT_BINARY_DIR}/started)
cmake_language(EVAL CODE "${SEARCH}")
uikit_first_target(found ${TARGETS})

# A missing include folder or dependency is an error only once a target links the package.
file(TOUCH ${PROJECT_BINARY_DIR}/empty.cpp)
add_executable(user ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(user PRIVATE ${found})
