#!/usr/bin/env bash
# Leaves in dist/ the sdist, and a wheel that carries every library it needs. Run by `make wheel`, for Linux.
set -euo pipefail
work=build/wheel-work
rm -rf "$work"
mkdir -p "$work" dist

python -m build --sdist --outdir dist
python -m build --wheel --outdir "$work/plain" -C build-dir=build/wheel
auditwheel repair --wheel-dir "$work/repaired" "$work"/plain/*.whl

# auditwheel puts the program behind a Python launcher, which takes far longer to start than a plan does. This puts it
# back in bin/, and its libraries where it finds them under every installation scheme.
wheel unpack --dest "$work/open" "$work"/repaired/*.whl
root=$(echo "$work"/open/*)
data=$(echo "$root"/*.data)
mv "$root/gridhelm.scripts/gridhelm" "$data/scripts/gridhelm"
rmdir "$root/gridhelm.scripts"
mkdir -p "$data/data/lib/gridhelm"
for library in $(patchelf --print-needed "$data/scripts/gridhelm"); do
  [ ! -f "$root/gridhelm.libs/$library" ] || cp "$root/gridhelm.libs/$library" "$data/data/lib/gridhelm"
done
patchelf --force-rpath --set-rpath '$ORIGIN/../lib/gridhelm' "$data/scripts/gridhelm"
wheel pack --dest-dir dist "$root"
