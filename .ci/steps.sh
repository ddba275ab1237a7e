# What the CI scripts share.
# shellcheck shell=bash

# The tests on real files are skipped without this.
if [ -z "${UIKIT_REAL_DATA:-}" ] && [ -d ../shared/data ]; then
    UIKIT_REAL_DATA=$(cd ../shared/data && pwd)
    export UIKIT_REAL_DATA
fi

# step TITLE COMMAND... runs the command and says how long it took.
step() {
    local started=$SECONDS
    echo "== $1"
    "${@:2}"
    echo "== $1: passed in $((SECONDS - started)) s"
}

# test_preset PRESET [CMAKE OPTION...] configures, builds and tests one preset.
test_preset() {
    cmake --preset "$@" --log-level=WARNING
    cmake --build --preset "$1"
    ctest --preset "$1" --parallel "$(nproc)"
}
