#!/usr/bin/env bash
# Usage: conda-packages.sh FOLDER PACKAGE...
# Makes FOLDER an environment with conda-forge's newest packages. It is kept until the list changes.
set -euo pipefail
folder=$(realpath --canonicalize-missing "$1")
shift
[ "$(cat "$folder/installed.txt" 2>/dev/null)" != "$*" ] || exit 0

if ! command -v micromamba >/dev/null; then
  echo "This step needs micromamba on the PATH, for these packages of conda-forge: $*" >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
echo "$*" >"$folder/installed.txt"
