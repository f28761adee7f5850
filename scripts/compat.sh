#!/usr/bin/env bash
# Runs the smoke suite of verification/compat/ with the jars that `mvn verify` built, unchanged, on each supported stack.
# scripts/compat.sh [BOOT:CLIENT:REDISSON ...] tries other stacks, such as 4.0.10:redisson:4.3.1.
set -euo pipefail
cd "$(dirname "$0")/.."

# docs/compatibility.md lists these. The first has the oldest Redisson that is supported.
stacks=(
  3.5.16:redisson:3.19.2
  3.5.16:redisson:4.8.0
  3.5.16:redisson-spring-boot-starter:3.27.2
  3.5.16:redisson-spring-boot-starter:3.52.0
  4.2.0:redisson:3.52.0
  4.2.0:redisson:4.8.0
  4.2.0:redisson-spring-boot-starter:4.8.0
)
if (($# > 0)); then
  stacks=("$@")
fi

version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' pom.xml)
built=verification/compat/target/test-classes
for module in core monitor spring-boot-starter jdbc delayqueue dashboard test test-redis; do
  built+=:duetime-$module/target/duetime-$module-$version.jar
done
for path in ${built//:/ }; do
  if [[ ! -e $path ]]; then
    echo "$path is missing: run mvn verify first." >&2
    exit 1
  fi
done

# shellcheck source=scripts/redis.sh
source scripts/redis.sh

out=$PWD/verification/compat/target/stacks
rm -rf "$out"
mkdir -p "$out"

# Writes the stack's libraries to a file, and then prints the stack.
resolve() {
  local boot client redisson files=$out/${1//:/_}
  IFS=: read -r boot client redisson <<<"$1"
  mvn --batch-mode --quiet --file verification/compat/stack/pom.xml validate -Dmdep.outputFile="$files.classpath" \
    -Dstack.boot="$boot" -Dstack.client="$client" -Dstack.redisson="$redisson" >"$files.log" 2>&1 || fail "$1"
  echo "$1"
}

smoke() {
  local files=$out/${1//:/_}
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m -Dcompat.stack="$1" \
    -cp "$built:$(<"$files.classpath")" org.junit.platform.console.ConsoleLauncher execute \
    --select-package io.duetime.compat --fail-if-no-tests --disable-ansi-colors >"$files.log" 2>&1 || fail "$1"
  echo "$1: $(grep -Eo '[0-9]+ tests successful' "$files.log")"
}

fail() {
  local log=$out/${1//:/_}.log
  tail -n 100 "$log" >&2
  echo "$1: FAILED, see $log" >&2
  exit 1
}

export built out
export -f smoke fail
# One Maven at a time, since its downloads are not safe beside another's; two suites at a time.
# shellcheck disable=SC2016 # The inner shell expands $1.
for stack in "${stacks[@]}"; do
  resolve "$stack"
done | xargs -r -n 1 -P 2 bash -c 'smoke "$1"' smoke
