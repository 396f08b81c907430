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

# apt-get can wait for dpkg's lock, but not for those on its lists and downloads, so this tries again itself.
apt_get() {
  local errors deadline=$((SECONDS + 900))
  until { errors=$("${as_root[@]}" LC_ALL=C apt-get -qq "$@" 2>&1 >&3); } 3>&1; do
    if [[ $errors != *"Could not get lock"* || $SECONDS -ge $deadline ]]; then
      echo "$errors" >&2
      return 1
    fi
    echo "Waiting for another program to release apt's lock" >&2
    sleep 3
  done
  [ -z "$errors" ] || echo "$errors" >&2
}
apt_get update
apt_get install --yes --no-install-recommends "${missing[@]}"
