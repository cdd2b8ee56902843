# What the scripts for other platforms share. Each runs on x86-64 Debian or Ubuntu, needs micromamba, and keeps
# all that it installs and builds in build/platforms/NAME. Usage: tools/platforms/NAME PYTHON [PYTEST ARGUMENTS]
set -euo pipefail
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
shift
cd "$(dirname "$0")/../.."
work=$PWD/build/platforms/$(basename "$0")
mkdir -p "$work"
TEST_TOOLS=(pytest hypothesis)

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

# need_wheels FOLDER PIP-ARGUMENT...: unpacks wheels, which may be another platform's, once.
need_wheels() {
    [ -d "$1" ] || "$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: --no-compile \
        --no-warn-conflicts --target "$1" "${@:2}"
}

# cross_build SUFFIX [BUILD_EXT-ARGUMENT...]: runs the project's own build with the compiler that CC, CFLAGS and
# LDSHARED describe, into $work/lib.
cross_build() {
    SETUPTOOLS_EXT_SUFFIX=$1 "$python" setup.py --quiet \
        build --build-lib "$work/lib" --build-temp "$work/objects" build_ext "${@:2}"
}
