#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing. Without apt-get, it only names them.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
  echo "This step needs your system's equivalents of these Debian packages: $*" >&2
  exit 0
fi

missing=()
for package in "$@"; do
  if [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
    missing+=("$package")
  fi
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}"
