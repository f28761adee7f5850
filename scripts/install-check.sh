#!/usr/bin/env bash
# Installs the last commit as a user would, and then builds and runs the standalone examples and the runnable jars
# outside the checkout. Duetime's artifacts go into a temporary Maven repository; all others come from the user's,
# which is MAVEN_REPOSITORY or else ~/.m2/repository.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/redis.sh
source "$checkout/scripts/redis.sh"

published=(duetime-core duetime-dashboard duetime-delayqueue duetime-jdbc duetime-monitor duetime-server duetime-spring-boot-starter duetime-test duetime-test-redis)
quick_jvm=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
work=$(mktemp -d "${TMPDIR:-/tmp}/duetime install.XXXXXX")
installed=$work/repository/io/duetime
log=/dev/null

clean_up() {
  local running
  running=$(jobs -p)
  # shellcheck disable=SC2086 # One word per process.
  [[ -z $running ]] || kill -KILL $running 2>/dev/null || true
  wait 2>/dev/null
  rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT
trap 'exit 143' TERM

begin() {
  echo "[${SECONDS} s] $1"
  log=$work/$((++steps)).log
  : >"$log"
}

fail() {
  tail -n 60 "$log" >&2
  echo "The install check failed: $1" >&2
  exit 1
}

maven() {
  MAVEN_OPTS="${quick_jvm[*]} ${MAVEN_OPTS:-}" mvn --batch-mode --no-transfer-progress \
    "-Dmaven.repo.local=$work/repository" "$@" >>"$log" 2>&1 || fail "mvn $*"
}

# eventually PATTERN COMMAND...: waits up to a minute for the command's output to match, and leaves BASH_REMATCH.
eventually() {
  local pattern=$1 deadline=$((SECONDS + 60)) output
  shift
  until output=$("$@" 2>&1) && [[ $output =~ $pattern ]]; do
    ((SECONDS < deadline)) || fail "expected '$pattern' from '$*', but got: ${output: -300}"
    sleep 0.2
  done
}

http() {
  curl --silent --show-error --fail --noproxy '*' --max-time 20 "$@"
}

stop() {
  kill "$1"
  wait "$1" || true
}

link_users_repository() {
  local users=${MAVEN_REPOSITORY:-$HOME/.m2/repository} group
  mkdir -p "$users"/{com,org,io} "$work/repository/io"
  users=$(cd "$users" && pwd)
  for group in "$users"/* "$users"/io/*; do
    if [[ -d $group && $group != "$users/io" && $group != "$users/io/duetime" ]]; then
      ln -s "$group" "$work/repository/${group#"$users"/}"
    fi
  done
}

install_a_clone() {
  begin "git clone and mvn install"
  git clone --quiet "file://$checkout" "$work/clone" >>"$log" 2>&1 || fail "$checkout cannot be cloned"
  (cd "$work/clone" && maven install -DskipTests --threads 1C)
  version=$(basename "$installed"/duetime-core/*/)
  cp -R "$work/clone/examples/quickstart" "$work/clone/examples/plain-java" "$work"
  cp "$work/clone/scripts/install-check/OutboxAndMonitor.java" "$work"
  oldest_boot=$(sed -n 's|.*<spring-boot.version>\(.*\)</spring-boot.version>.*|\1|p' "$work/clone/pom.xml")
  rm -rf "$work/clone"
}

check_artifacts() {
  local module jar managed
  begin "the installed artifacts"
  diff <(printf '%s\n' "${published[@]}" duetime-bom duetime-parent | sort) <(cd "$installed" && printf '%s\n' * | sort) \
    >>"$log" || fail "other modules are installed than are published"

  managed=$(sed -n 's|.*<artifactId>\(.*\)</artifactId>.*|\1|p' "$installed/duetime-bom/$version"/*.pom | sort)
  diff <(printf '%s\n' "${published[@]}" duetime-bom | sort) - <<<"$managed" >>"$log" ||
    fail "the BOM names more or less than the published modules"

  for module in "${published[@]}"; do
    jar=$installed/$module/$version/$module-$version
    [[ -s $jar-sources.jar && -s $jar-javadoc.jar ]] || fail "$module lacks its source or Javadoc jar"
    # A jar lists its file names uncompressed.
    ! grep -q /internal/ "$jar-javadoc.jar" || fail "the Javadoc of $module shows an internal package"
    (cd "$work" && jar "${quick_jvm[@]/#/-J}" xf "$jar.jar" META-INF/MANIFEST.MF)
    tr -d '\r' <"$work/META-INF/MANIFEST.MF" | sed -n 's/^Automatic-Module-Name: //p' >>"$work/module-names"
  done
  diff <(printf 'io.duetime%s\n' '' .dashboard .delayqueue .jdbc .monitor .server .spring .test .test.redis) "$work/module-names" >>"$log" ||
    fail "a module name has changed"
}

start_redis() {
  begin "a private Redis"
  for _ in {1..20}; do
    redis_port=$((12000 + RANDOM % 10000))
    redis=redis://127.0.0.1:$redis_port
    : >"$log"
    LC_ALL=C "$DUETIME_REDIS_SERVER" --bind 127.0.0.1 --port "$redis_port" --dir "$work" --save '' >>"$log" 2>&1 &
    eventually 'Ready to accept connections|Address already in use' cat "$log"
    [[ ${BASH_REMATCH[0]} != Ready* ]] || return 0
  done
  fail "no free port"
}

check_plain_java() {
  begin "a plain Java program"
  maven --file "$work/plain-java" package
  grep -q 'Tests run: 1, Failures: 0, Errors: 0, Skipped: 0' "$log" || fail "its test did not run"
  ! compgen -G "$work/plain-java/target/dependency/spring*" >>"$log" || fail "the core brings Spring with it"
  java "${quick_jvm[@]}" -jar "$work/plain-java/target/plain-java.jar" "$redis" >>"$log" 2>&1 &
  eventually 'Reminder: the tea is ready' cat "$log"
  wait $! || fail "it ended with an error"
}

# The BOM gives both modules their version, and neither may need one of its optional dependencies.
check_outbox_and_monitor() {
  local added='' module
  begin "the outbox and the monitor in plain Java"
  for module in duetime-jdbc duetime-monitor; do
    added+="<dependency><groupId>io.duetime</groupId><artifactId>$module</artifactId></dependency>"
  done
  added+="<dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId><version>2.3.232</version></dependency>"
  mkdir "$work/outbox"
  sed "s|^  <dependencies>|&$added|" "$work/plain-java/pom.xml" >"$work/outbox/pom.xml"
  maven --file "$work/outbox" dependency:copy-dependencies -DincludeScope=runtime
  ! grep -E '/(spring|micrometer)[^/]*$' <(printf '%s\n' "$work"/outbox/target/dependency/*) >>"$log" ||
    fail "they bring Spring or Micrometer with them"
  java "${quick_jvm[@]}" -cp "$work/outbox/target/dependency/*" "$work/OutboxAndMonitor.java" "$redis" >>"$log" 2>&1 &
  eventually 'The monitor has an alert for unhandled' cat "$log"
  wait $! || fail "it ended with an error"
}

check_quickstart() {
  local shop
  begin "the quickstart on $1"
  maven --file "$2" package
  grep -q 'Tests run: 2, Failures: 0, Errors: 0, Skipped: 0' "$log" || fail "its tests did not run"
  : >"$log"
  java "${quick_jvm[@]}" -jar "$2/target/quickstart.jar" --server.port=0 "--spring.data.redis.url=$redis" \
    --shop.payment-window=1s --duetime.monitor.interval=200ms >>"$log" 2>&1 &
  eventually 'started on port ([0-9]+)' cat "$log"
  shop=http://127.0.0.1:${BASH_REMATCH[1]}
  eventually '^UNPAID' http --request POST "$shop/orders/1"
  eventually '^CLOSED' http "$shop/orders/1"
  eventually '"duetime":\{"status":"UP"' http "$shop/actuator/health"
  eventually 'duetime_runs_total\{[^}]*"completed"[^}]*\} 1' http "$shop/actuator/prometheus"
  eventually 'duetime_workers\{[^}]*\} 1' http "$shop/actuator/prometheus"
  eventually 'duetime_handle_seconds_count' http "$shop/actuator/prometheus"
  stop $!
}

check_migration_jar() {
  begin "the migration jar"
  # A message that RDelayedQueue has made due lies in a plain list.
  (exec 3<>"/dev/tcp/127.0.0.1/$redis_port" && printf 'RPUSH old-queue hello\r\n' >&3 && read -r _ <&3)
  java "${quick_jvm[@]}" -jar "$installed/duetime-delayqueue/$version/duetime-delayqueue-$version-cli.jar" \
    import --redis "$redis" --namespace shop old-queue >>"$log" 2>&1 || fail "the import failed"
  grep -q 'imported 1 message' "$log" || fail "the message was not imported"
}

check_dashboard_jar() {
  local token=install-check-$RANDOM$RANDOM$RANDOM page dashboard
  begin "the dashboard jar"
  java "${quick_jvm[@]}" -jar "$installed/duetime-dashboard/$version/duetime-dashboard-$version-standalone.jar" \
    --redis "$redis" --namespace shop --port 0 --token "$token" >>"$log" 2>&1 &
  eventually 'http://127.0.0.1:[0-9]+' cat "$log"
  page=${BASH_REMATCH[0]}
  eventually '"close-order".*"old-queue"' http --header "Authorization: Bearer $token" "$page/api/types"
  eventually '<html' http --location --header "Authorization: Bearer $token" "$page/"
  dashboard=$!
  check_server_jar "$page"
  stop "$dashboard"
}

check_server_jar() {
  local token=install-check-$RANDOM$RANDOM$RANDOM server
  begin "the server jar"
  # Its receiver is the dashboard jar, whose 401 shows that the task arrived.
  cat >"$work/server.yaml" <<YAML
redis: $redis
port: 0
dashboard: {token: $token}
types: {remind: {url: "$1/api/tasks", secret: whsec_dGhlIHNlY3JldCBvZiB0aGUgaW5zdGFsbCBjaGVjaw==}}
YAML
  java "${quick_jvm[@]}" -jar "$installed/duetime-server/$version/duetime-server-$version-standalone.jar" \
    --config "$work/server.yaml" >>"$log" 2>&1 &
  eventually 'Listening on (http://127.0.0.1:[0-9]+)' cat "$log"
  server=${BASH_REMATCH[1]}
  eventually created http --oauth2-bearer "$token" --header 'Content-Type: application/json' \
    --data '{"type": "remind", "id": "a", "payload": 1}' "$server/api/tasks"
  eventually 'HTTP 401' http --oauth2-bearer "$token" "$server/api/tasks/find?type=remind&id=a"
  eventually 'duetime_runs_total' http --oauth2-bearer "$token" "$server/metrics"
  eventually '<html' http --oauth2-bearer "$token" "$server/"
  stop $!
}

steps=0
link_users_repository
install_a_clone
check_artifacts
start_redis
check_plain_java
check_outbox_and_monitor
cp -R "$work/quickstart" "$work/quickstart-old"
sed "/<parent>/,/<\/parent>/s|<version>.*<|<version>$oldest_boot<|" "$work/quickstart/pom.xml" >"$work/quickstart-old/pom.xml"
check_quickstart "its own Spring Boot" "$work/quickstart"
check_quickstart "Spring Boot $oldest_boot" "$work/quickstart-old"
check_migration_jar
check_dashboard_jar
echo "[${SECONDS} s] The install check passed."
