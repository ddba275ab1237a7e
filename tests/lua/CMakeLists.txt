# The same tests run on each Lua.
foreach(lua IN ITEMS lua luajit)
    if(NOT TARGET uikit_${lua})
        continue()
    endif()
    uikit_add_tests(${lua} SOAK LIBRARIES uikit_${lua} SOURCES host_test.cpp scripts_test.cpp)
    target_compile_definitions(${lua}_tests PRIVATE UIKIT_LUA_MODULE="$<TARGET_FILE:uikit_${lua}_module>")
    add_dependencies(${lua}_tests uikit_${lua}_module)
endforeach()

# This needs love and Xvfb, so it runs only under `ctest -C love`, as .ci/run does.
if(TARGET uikit_luajit_module)
    add_test(NAME love CONFIGURATIONS love COMMAND xvfb-run -a love tests/lua/love
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(love PROPERTIES LABELS love PASS_REGULAR_EXPRESSION "played to its end\n$"
        ENVIRONMENT "LUA_CPATH=$<TARGET_FILE_DIR:uikit_luajit_module>/?.so")
endif()
