#!/usr/bin/env bash
# Usage: slurm.sh SHARDS check|fuzz ARGUMENT...
# Runs the shards as a Slurm job array, waits, and prints the merged report. The current folder and
# waveproof must be visible from every node. Choose the partition with SBATCH_PARTITION.
set -euo pipefail
shards=$1
shift
reports=$(mktemp -d waveproof-shards.XXXXXX)
# A shard with findings exits 1. `merge` gives the verdict, and refuses a shard that died.
sbatch --wait --array "1-$shards" --job-name waveproof \
    --output "$reports/%a.json" --error "$reports/%a.log" /dev/stdin "$@" >&2 <<'JOB' || true
#!/bin/sh
exec waveproof "$@" --format json --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
JOB
echo "The shards' reports and logs are in $reports" >&2
waveproof merge "$reports"/*.json
