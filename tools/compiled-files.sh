#!/usr/bin/env bash
# Usage: compiled-files.sh BUILD_FOLDER FILE...
# Prints the groups in which that build compiles its sources, and then those of the FILEs that are in no group.
set -euo pipefail
mapfile -t groups < <(sed -n 's|^ *"file": "\(.*/Unity/.*\)".*|\1|p' "$1/compile_commands.json")
shift
printf '%s\n' "${groups[@]}"
for file in "$@"; do
  grep --quiet --fixed-strings "/$file\"" "${groups[@]}" /dev/null || echo "$file"
done
