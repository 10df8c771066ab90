#!/bin/bash
# Plays a match or a tournament as a Slurm job array, one shard to a task:
#
#   sbatch --array=1-8 --cpus-per-task=4 arena.sbatch DIR match A B --games 20000 --depth 10
#   othello merge DIR/shard-* --out DIR/all
#
# A requeued task goes on from its last finished game. After a failure or the time limit, submit
# the same line again: finished shards end at once. OTHELLO names the program if it is not on PATH.
#
#SBATCH --job-name=othello
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append

set -euo pipefail

shards=${SLURM_ARRAY_TASK_COUNT:-0}
if (($# < 2 || shards == 0)) || ((SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_MAX != shards)); then
    echo "usage: sbatch --array=1-N arena.sbatch DIR match|tournament ARGUMENT..." >&2
    exit 2
fi
folder=$1
shift

# With exec, Slurm's SIGTERM reaches the arena itself, which then drops its unfinished games.
exec "${OTHELLO:-othello}" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --workers "${SLURM_CPUS_PER_TASK:-1}" --out "$folder/shard-$SLURM_ARRAY_TASK_ID" --resume
