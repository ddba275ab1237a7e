# What the CI scripts share.
# shellcheck shell=bash

# The tests on real files are skipped without this.
if [ -z "${UIKIT_REAL_DATA:-}" ] && [ -d ../shared/data ]; then
    UIKIT_REAL_DATA=$(cd ../shared/data && pwd)
    export UIKIT_REAL_DATA
fi

jobs=${UIKIT_JOBS:-$(nproc)}

# step TITLE COMMAND... runs the command and says how long it took.
step() {
    local started=$SECONDS
    echo "== $1"
    "${@:2}"
    echo "== $1: passed in $((SECONDS - started)) s"
}

# build_preset PRESET [BUILD OPTION...] configures and builds one preset.
build_preset() {
    cmake --preset "$1" --log-level=WARNING >/dev/null
    cmake --build --preset "$@" --parallel "$jobs"
}

# test_preset PRESET [CTEST OPTION...] builds and tests one preset.
test_preset() {
    build_preset "$1"
    CMAKE_BUILD_PARALLEL_LEVEL=$jobs ctest --preset "$@" --parallel "$jobs"
}
