#!/bin/sh
# Checks the gfx1250 code objects in Triton's cache. Arguments go to `waveproof check`.
set -eu
cache=${TRITON_CACHE_DIR:-${TRITON_HOME:-$HOME}/.triton/cache}
# Triton's back end is a recent LLVM, and its waits rely on what that assumes.
exec waveproof check --assume llvm "$@" "$cache"
