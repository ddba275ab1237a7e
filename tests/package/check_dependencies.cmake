# cmake -DWORK=<folder> -P check_dependencies.cmake configures a host among packages that are broken,
# too old or for another machine, and checks which of the kit's targets it gets.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

file(WRITE ${WORK}/host/CMakeLists.txt "
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)
add_subdirectory([[${KIT_SOURCE}]] uikit)
add_library(pugixml INTERFACE)  # a host may add its own copy of a library later
foreach(name IN ITEMS red_dot search save state xlsx)
    if(TARGET uikit::\${name})
        string(APPEND made \" \${name}\")
    endif()
endforeach()
message(STATUS \"made:\${made}.\")
")

function(expect_targets build targets)
    run(${CMAKE_COMMAND} -S host -B ${build} -G Ninja ${ARGN})
    expect("made: ${targets}\\.")
endfunction()

function(write_package prefix name code)
    file(WRITE ${WORK}/${prefix}/lib/cmake/${name}/${name}Config.cmake "${code}\n")
endfunction()

# With no pkg-config, a package that fails as it is read, or once it is linked, is only left out.
write_package(broken libzip "message(FATAL_ERROR broken)")
write_package(broken utf8proc "add_library(utf8proc::utf8proc INTERFACE IMPORTED)
    target_link_libraries(utf8proc::utf8proc INTERFACE missing::library)")
expect_targets(native "red_dot save" -DCMAKE_PREFIX_PATH=${WORK}/broken -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)

# libzip's package is used where it works, and an old xxHash is not.
write_package(working libzip "add_library(libzip::zip INTERFACE IMPORTED)")
write_package(working utf8proc "add_library(utf8proc::utf8proc INTERFACE IMPORTED)")
write_package(working xxHash "add_library(xxHash::xxhash INTERFACE IMPORTED)")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${WORK}/working/lib/cmake/xxHash/xxHashConfigVersion.cmake
    VERSION 0.7.4 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
expect_targets(native "red_dot search save xlsx" -DCMAKE_PREFIX_PATH=${WORK}/working)

# A cross build sees none of this machine's packages, but those under its own root.
expect_targets(cross "red_dot" -DCMAKE_SYSTEM_NAME=Linux)
write_package(root/usr nlohmann_json "add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)")
write_package(root/usr utf8proc "add_library(utf8proc::utf8proc INTERFACE IMPORTED)")
expect_targets(cross "red_dot search save" -DCMAKE_FIND_ROOT_PATH=${WORK}/root)

# Each configuration's programs have their data beside them.
run(${CMAKE_COMMAND} -S host -B multi -G "Ninja Multi-Config" -DUIKIT_BUILD_TOOLS=ON)
file(STRINGS ${WORK}/multi/build-Release.ninja printed REGEX "^build uikit-battle:")
expect("uikit/Release/bin/uikit-battle")
if(NOT EXISTS ${WORK}/multi/uikit/Release/share/uikit/battle/skirmish.json)
    message(FATAL_ERROR "The Release programs have no data")
endif()
