#!/usr/bin/env bash
# Usage: parallel.sh SHARDS check|fuzz ARGUMENT...
# Runs the shards under GNU parallel, one to a core, and prints the merged report.
set -euo pipefail
shards=$1
shift
reports=$(mktemp -d)
trap 'rm -r "$reports"' EXIT
# A shard with findings exits 1. `merge` gives the verdict, and refuses a shard that died.
seq "$shards" | parallel --quote --results "$reports/{}.shard" \
    waveproof "$@" --jobs 1 --format json --shard "{}/$shards" > /dev/null || true
waveproof merge "$reports"/*.shard
