#!/bin/sh
# Usage: ci.sh BASELINE PATH...
# Writes waveproof.sarif, prints the findings that BASELINE does not hold, and fails on those.
set -eu
baseline=$1
shift
# The second run gives the same exit code.
waveproof check --baseline "$baseline" --format sarif "$@" > waveproof.sarif || true
exec waveproof check --baseline "$baseline" "$@"
