#!/bin/bash
# Trains an evaluator as a Slurm job. Each task plays a shard of a round, and the first node fits:
#
#   sbatch --ntasks=8 --cpus-per-task=16 train.sbatch nnue --out DIR --games 20000000
#
# Every node must see DIR. A requeued job goes on from its last file of games or its checkpoint.
# After a failure or the time limit, submit the same line again. OTHELLO names the program if it
# is not on PATH.
#
#SBATCH --job-name=othello-train
#SBATCH --requeue
#SBATCH --open-mode=append

set -euo pipefail

if (($# < 2)) || [ -z "${SLURM_JOB_ID:-}" ]; then
    echo "usage: sbatch --ntasks=N train.sbatch nnue|pattern --out DIR ARGUMENT..." >&2
    exit 2
fi
train=("${OTHELLO:-othello}" train "$@")
export SRUN_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-1}
export RAYON_NUM_THREADS=$SRUN_CPUS_PER_TASK

# A fit prints one line, and a finished run none.
while :; do
    # shellcheck disable=SC2016 # Each task expands its own number.
    srun bash -c 'exec "$@" --shard "$((SLURM_PROCID + 1))/$SLURM_NTASKS"' shard "${train[@]}"
    round=$("${train[@]}" --one-round)
    [ -n "$round" ] || break
    echo "$round"
done
