#!/usr/bin/env bash
# engine_package.sh SOURCE BUILD COMPILER PREFIX_PATH: installs the engine, and builds and runs the
# example against it, outside the checkout.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$2" --prefix "$work/engine" >/dev/null
cp -r "$1/examples/postcard" "$work/"
cd "$work/postcard"
cmake -G Ninja -B build "-DCMAKE_CXX_COMPILER=$3" "-DCMAKE_PREFIX_PATH=$4;$work/engine"
cmake --build build
build/postcard | grep -E '^Drove [1-9][0-9]{2} m$'
(($(stat -c %s postcard.png) > 100000)) # a blank one is a few kilobytes
