# cmake -DWORK=<folder> -P check_standalone.cmake builds dots, lists and bags file by file, in a project
# that takes the kit from a git URL and can find no package.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

function(build_and_expect_only target modules)
    run(${CMAKE_COMMAND} --build game --target ${target})
    file(GLOB_RECURSE printed ${WORK}/game/_deps/uikit-build/*.o)
    list(TRANSFORM printed REPLACE ".*/uikit_([a-z_]+)\\.dir/.*" "\\1")
    list(REMOVE_DUPLICATES printed)
    list(SORT printed)
    expect("^${modules}$")
endfunction()

publish_kit(url)
foreach(package IN ITEMS PkgConfig nlohmann_json Iconv utf8proc imgui xxHash zstd libzip pugixml)
    list(APPEND hidden -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()
# This machine may have the packages, and its compiler would find their headers unasked.
foreach(header IN ITEMS nlohmann/json.hpp nlohmann/json_fwd.hpp iconv.h utf8proc.h xxhash.h zstd.h zip.h pugixml.hpp)
    file(WRITE ${WORK}/not_installed/${header} "#error ${header} is not installed\n")
endforeach()
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/dots_and_lists -B game -G Ninja -DKIT=${url} ${hidden}
    -DUIKIT_STRICT=ON "-DCMAKE_CXX_FLAGS=-I\"${WORK}/not_installed\"")

build_and_expect_only(all "core;events;list;red_dot")
run(${WORK}/game/mailbox)
expect("^990 unread\n$")

build_and_expect_only(menus_only "core;events;inventory;list;red_dot;text")
run(${WORK}/game/menus_only)
expect("^3 potions, dot 1, first row 999990\n$")
