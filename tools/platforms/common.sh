# What the scripts for other platforms share. Each runs on x86-64 Debian or Ubuntu, needs micromamba, and keeps
# all that it installs and builds in build/platforms/NAME. Usage: tools/platforms/NAME PYTHON [PYTEST ARGUMENTS]
set -euo pipefail
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
shift
cd "$(dirname "$0")/../.."
work=$PWD/build/platforms/$(basename "$0")
mkdir -p "$work"
TEST_TOOLS=(pytest hypothesis)
PIP_FLAGS=(--quiet --disable-pip-version-check --root-user-action ignore --only-binary :all:)

# need_packages PACKAGE...: installs the system's packages that are missing.
need_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# need_environment FOLDER MICROMAMBA-ARGUMENT...: makes a conda-forge environment, once.
need_environment() {
    [ -d "$1/conda-meta" ] || micromamba create --quiet --yes --prefix "$1" --channel conda-forge "${@:2}"
}

# need_wheels FOLDER PIP-ARGUMENT...: unpacks wheels, which may be another platform's, unless it has done so already.
need_wheels() {
    [ "$(cat "$1/request" 2>/dev/null)" = "${*:2}" ] && return
    rm -rf "$1"
    "$python" -m pip install "${PIP_FLAGS[@]}" --no-compile --no-warn-conflicts --target "$1" "${@:2}"
    echo "${*:2}" >"$1/request"
}

# cross_build SUFFIX [BUILD_EXT-ARGUMENT...]: runs the project's own build with the compiler that CC, CFLAGS and
# LDSHARED describe, into $work/lib. Every platform compiles the same C, which is generated once, in build/c.
cross_build() {
    rm -rf "$work"/lib/*.dist-info # it may be that of another version
    SETUPTOOLS_EXT_SUFFIX=$1 "$python" setup.py --quiet \
        build --build-lib "$work/lib" --build-temp "$work/objects" build_ext "${@:2}" \
        dist_info --output-dir "$work/lib"
}
