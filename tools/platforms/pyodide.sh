# What the two scripts for WebAssembly share. Each first sets the versions of PYODIDE, CPYTHON and EMSCRIPTEN, the wheel's
# PLATFORM, and the COMPILE_FLAGS and LINK_FLAGS that it asks of a module. They need npm.
source "$(dirname "$0")/common.sh"
ABI=cp${CPYTHON/./}

need_environment "$work/emscripten" emscripten=$EMSCRIPTEN "python<3.14"
need_environment "$work/python" "python=$CPYTHON" "python_abi=$CPYTHON=*_$ABI" pip
[ -d "$work/node_modules" ] || npm install --silent --no-package-lock --prefix "$work" pyodide@$PYODIDE

# Pyodide's package has no headers, so these are Linux's, with the sizes of a 32-bit machine.
if [ ! -d "$work/include" ]; then
    cp -r "$work/python/include/python$CPYTHON" "$work/include"
    sed -i -E 's/^(#define (SIZEOF_(LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)|ALIGNOF_(LONG|SIZE_T))) 8/\1 4/
        /^#define (HAVE_GCC_ASM_FOR_X(64|87)|HAVE_GCC_UINT128_T|PY_HAVE_PERF_TRAMPOLINE|HAVE___UINT128_T) /d' \
        "$work/include/pyconfig.h"
fi

# with_emscripten COMMAND...: runs it with emcc on the path.
with_emscripten() (
    set +u # conda's activation scripts read variables that are not set
    eval "$(micromamba shell activate --shell bash --prefix "$work/emscripten")"
    "$@"
)

build_modules() {
    CC=emcc CFLAGS="-DNDEBUG $COMPILE_FLAGS -I$work/include" LDSHARED="emcc $LINK_FLAGS" cross_build .so
}

build_wheel() {
    with_emscripten build_modules
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: %s\n' $ABI-$ABI-$PLATFORM >"$(echo "$work"/lib/*.dist-info)/WHEEL"
    need_wheels "$work/packer" wheel
    rm -f "$work"/*.whl
    PYTHONPATH=$work/packer "$python" -m wheel pack --dest-dir "$work" "$work/lib"
    mkdir -p dist
    cp --verbose "$work"/*.whl dist
}

# run_tests [PYTEST-ARGUMENT...]: tests the wheel, with the libraries that are in $work/site.
run_tests() {
    cp tools/platforms/pyodide_tests.mjs "$work"
    node "$work/pyodide_tests.mjs" "$work"/*.whl "$work/site" "$@"
}
