#!/usr/bin/env bash
# scripts/api-diff.sh GIT_REF: fails if a program written against that commit's jars could break on today's.
set -euo pipefail
cd "$(dirname "$0")/.."

if (($# != 1)) || ! commit=$(git rev-parse --quiet --verify "$1^{commit}"); then
  echo "Give the commit, branch or tag to compare with: scripts/api-diff.sh GIT_REF" >&2
  exit 2
fi

published=duetime-test-redis,duetime-core,duetime-test,duetime-spring-boot-starter,duetime-delayqueue,duetime-dashboard
maven=(mvn --batch-mode --quiet -DskipTests --projects "$published" --also-make)
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT

git archive "$commit" | tar -x -C "$old"
(cd "$old" && "${maven[@]}" package)
for module in ${published//,/ }; do
  # The plain jar, whatever its version was.
  cp "$old/$module/target/$module"-*[0-9].jar "$old/$module.jar"
done

"${maven[@]}" -Papi-diff "-Dapi.old=$old" verify
echo "Compatible with $1. The changes are listed in each module's target/japicmp."
