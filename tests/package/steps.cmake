# What the scripts in this folder share. Each starts in an empty folder WORK.

cmake_path(SET KIT_SOURCE NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
string(REGEX REPLACE "/$" "" KIT_SOURCE ${KIT_SOURCE})
cmake_path(ABSOLUTE_PATH WORK)
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

# Runs a command in WORK, and leaves what it printed in `printed`.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK}
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${ARGN}\nended with ${status}:\n${output}")
    endif()
    set(printed "${output}" PARENT_SCOPE)
endfunction()

function(expect pattern)
    if(NOT printed MATCHES "${pattern}")
        message(FATAL_ERROR "Expected \"${pattern}\" in:\n${printed}")
    endif()
endfunction()

# Commits the kit to a repository of its own, so that a test sees uncommitted changes too.
function(publish_kit url)
    foreach(part IN ITEMS CMakeLists.txt cmake uikit sim_bridge)
        file(COPY ${KIT_SOURCE}/${part} DESTINATION ${WORK}/repository)
    endforeach()
    run(git init --quiet --initial-branch=main repository)
    run(git -C repository add --all)
    run(git -C repository -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false
        commit --quiet --message=kit)
    set(${url} file://${WORK}/repository PARENT_SCOPE)
endfunction()
