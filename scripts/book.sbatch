#!/bin/bash
# Builds a book of values as a Slurm job. In each round, every task searches a shard, and the first
# node merges them:
#
#   sbatch --ntasks=8 --cpus-per-task=16 book.sbatch big.book 1000000 --depth 24
#
# The number is the positions to reach. The rest goes to `othello book build`. With GAMES set, the
# first round adds the games of that file or folder, with the flags in GAME_FLAGS.
#
# Every node must see the book's folder. A requeued job goes on from its shards' checkpoints. After a
# failure or the time limit, submit the same line again. OTHELLO names the program if it is not on PATH.
#
#SBATCH --job-name=othello-book
#SBATCH --requeue
#SBATCH --open-mode=append

set -euo pipefail

if (($# < 2)) || [ -z "${SLURM_JOB_ID:-}" ]; then
    echo "usage: sbatch --ntasks=N book.sbatch BOOK POSITIONS ARGUMENT..." >&2
    exit 2
fi
book=$1 goal=$2
shift 2
flags=("$@")
program=${OTHELLO:-othello}
export SRUN_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-1}

# `merge` takes no flag of `build` but the game.
game=()
while (($# > 0)); do
    case $1 in
    --game) game=(--game "${2:-}") ;;
    --game=*) game=("$1") ;;
    esac
    shift
done

# Does the searches that a merge has left, and prints how many positions the book has.
settle() {
    "$program" book build "$book" "${flags[@]}" --json --positions "$1" |
        sed -E 's/.*"positions":([0-9]+).*/\1/'
}

round() {
    # shellcheck disable=SC2016 # Each task expands its own number.
    srun bash -c 'k=$((SLURM_PROCID + 1)); exec "$0" book build "$1.shard-$k" --shard "$k/$SLURM_NTASKS" "${@:2}"' \
        "$program" "$book" --from "$book" "${flags[@]}" "$@"
    "$program" book merge "$book".shard-* --out "$book" "${game[@]}"
    rm -- "$book".shard-*
}

settle 0 >/dev/null
if [ -n "${GAMES:-}" ]; then
    read -ra game_flags <<<"${GAME_FLAGS:-}"
    round --games "$GAMES" "${game_flags[@]}"
fi

# Shards do not see each other's results, so a round adds no more than a quarter. They need some
# positions to divide, too.
size=$(settle "$((goal < 100 ? goal : 100))")
while ((size < goal)); do
    next=$((size + size / 4))
    round --positions "$((next < goal ? next : goal))"
    before=$size
    size=$(settle 0)
    ((size > before)) || break
done
echo "$book has $size positions"
