#!/usr/bin/env bash
# Usage: unpack-packages.sh FOLDER KIND PACKAGE...
# Unpacks Debian packages into FOLDER, from this system's apt sources, and installs nothing. KIND is an architecture,
# for the packages and all that they depend on, or `source`, for the upstream sources in FOLDER/PACKAGE.
set -euo pipefail
shopt -s nullglob
folder=$(realpath --canonicalize-missing "$1")
kind=$2
shift 2
[ "$(cat "$folder/unpacked.txt" 2>/dev/null)" != "$kind $*" ] || exit 0

state=$(mktemp --directory)
trap 'rm -rf "$state"' EXIT
cd "$state"
mkdir -p "$folder" lists/partial archives/partial sources
touch status
apt=(apt-get -qq -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
  -o APT::Sandbox::User="$(id -un)")

if [ "$kind" = source ]; then
  for list in /etc/apt/*.list /etc/apt/sources.list.d/*.{list,sources}; do
    sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"sources/${list##*/}"
  done
  apt+=(-o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/sources")
  "${apt[@]}" update
  "${apt[@]}" source --download-only "$@"
  for package in "$@"; do
    mkdir -p "$folder/$package"
    tar --extract --strip-components=1 --directory "$folder/$package" --file "$package"_*.orig.tar.?z
  done
else
  apt+=(-o APT::Architecture="$kind" -o APT::Architectures="$kind")
  "${apt[@]}" update
  "${apt[@]}" install --download-only --yes --no-install-recommends "$@"
  rm -f archives/libc6-dev_*.deb # A cross compiler has its own, and the headers of two releases do not mix.
  for archive in archives/*.deb; do dpkg-deb --extract "$archive" "$folder"; done
  # An absolute link would lead to this system's own files.
  find "$folder" -type l -lname '/*' | while read -r link; do
    ln --symbolic --force --no-dereference --relative "$folder$(readlink "$link")" "$link"
  done
fi
echo "$kind $*" >"$folder/unpacked.txt"
