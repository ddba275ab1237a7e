# The Debian 12 packages that the project needs, and the function that installs them.
# shellcheck shell=bash disable=SC2034

# To build, run and test everything.
build_packages=(
    g++ cmake ninja-build ccache pkg-config
    nlohmann-json3-dev libutf8proc-dev libxxhash-dev libzstd-dev libzip-dev libpugixml-dev
    libimgui-dev libsdl2-dev libgl-dev libegl1 libegl-mesa0 libgl1-mesa-dri
    libcli11-dev libfmt-dev libstb-dev doctest-dev libenet-dev liblua5.4-dev libluajit-5.1-dev
    fonts-dejavu-core fonts-wqy-microhei
)

# For the sanitizers and the linters.
check_packages=(git clang-19 libclang-rt-19-dev clang-tidy-19 clang-format-19)

# To play the LÖVE example with no screen.
love_packages=(love xvfb xauth)

install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install its equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || echo "apt-get update failed; trying the old lists" >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=600 \
        "${missing[@]}" >/dev/null
}

# install_build_packages ROOT. Slim images drop /usr/share/doc, where Debian keeps the sources of
# ImGui's backends, so there the package is unpacked again under ROOT/build.
install_build_packages() {
    install_packages "${build_packages[@]}"
    local backend=usr/share/doc/libimgui-dev/examples/backends/imgui_impl_opengl3.cpp
    local unpacked=$1/build/libimgui-dev
    if command -v apt-get >/dev/null && [ ! -f "/$backend" ] && [ ! -f "$unpacked/$backend" ]; then
        echo "Unpacking ImGui's backends from libimgui-dev" >&2
        mkdir -p "$unpacked"
        (cd "$unpacked" && apt-get download -qq libimgui-dev && dpkg-deb -x libimgui-dev_*.deb .) >&2
    fi
}

# install_from_conda FOLDER PACKAGE..., for the libraries that Debian 12 lacks.
install_from_conda() {
    [ ! -f "$1/installed" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "$2 comes from conda-forge: put micromamba on the PATH, then run this again" >&2
        return 1
    fi
    echo "Installing from conda-forge: ${*:2}" >&2
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}" >&2
    touch "$1/installed"
}

# install_entt ROOT. Without EnTT, the tests and examples that use it are left out.
install_entt() {
    install_from_conda "$1/build/entt" entt=3.16
}

# install_bench_packages ROOT: Google Benchmark and the peers.
install_bench_packages() {
    install_packages libbenchmark-dev libboost-dev libnanoflann-dev
    install_entt "$1"
}

# For the other platforms.
arm32_packages=(g++-arm-linux-gnueabihf qemu-user)
arm64_packages=(g++-aarch64-linux-gnu qemu-user)
libcxx_packages=(clang-19 libc++-19-dev libc++abi-19-dev)

# unpack_foreign_zstd FOLDER ARCHITECTURE puts Debian's zstd for another processor in FOLDER/include and
# FOLDER/libzstd.a. It uses package lists of its own, so the system gains no architecture.
unpack_foreign_zstd() {
    [ ! -f "$1/libzstd.a" ] || return 0
    mkdir -p "$1/lists/partial"
    (
        cd "$1" || exit
        own_lists=(-qq -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "Dir::State::Lists=$PWD/lists"
            -o "Dir::Cache=$PWD" -o Dir::State::Status=/dev/null)
        apt-get "${own_lists[@]}" update
        apt-get "${own_lists[@]}" download libzstd-dev
        dpkg-deb --extract libzstd-dev_*.deb .
        cp -r usr/include usr/lib/*/libzstd.a .
    ) >&2
}

# install_windows_packages ROOT. Debian has no MinGW build of zstd or utf8proc. The first comes from
# conda-forge, and the second is compiled from Debian's source, both where cmake/mingw.cmake looks.
install_windows_packages() {
    install_packages g++-mingw-w64-x86-64-posix wine wine64
    install_from_conda "$1/build/windows-zstd" zstd=1.5 --platform win-64 --no-deps
    local folder=$1/build/mingw-utf8proc
    [ ! -f "$folder/utf8proc.o" ] || return 0
    mkdir -p "$folder/lists/partial"
    (
        cd "$folder" || exit
        # shellcheck disable=SC2016  # apt expands these
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' | sort -u >sources.list
        own_lists=(-qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=-
            -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder")
        apt-get "${own_lists[@]}" update
        apt-get "${own_lists[@]}" source --download-only utf8proc
        tar --extract --strip-components=1 --file utf8proc_*.orig.tar.*
        x86_64-w64-mingw32-gcc-posix -O2 -DUTF8PROC_STATIC -c utf8proc.c
    ) >&2
}
