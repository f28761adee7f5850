package io.duetime.release;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.duetime.TypeStats.Total;
import io.duetime.release.CommandLog.Command;
import io.duetime.release.node.Fleet;
import io.duetime.release.node.Job;
import io.duetime.release.node.Node;
import io.duetime.release.node.Version;
import io.duetime.testsupport.RedisServer;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A type that uses no later feature sends no command beyond those that 0.1.0 sent, and keeps the keys that 0.1.0 kept. */
class PlainTypeCostTest {
    private static final String TYPE = "plain";
    private static final String COUNTED = "counted-";
    private static final int CALLS_TO_FIRE = 6;
    private static final String PUT = "put a schedule";
    private static final String REMOVE = "remove the schedule";
    private static final String FIRE = "fire, claim and complete an occurrence";

    /** These begin with an HSET that changes nothing, to find out whether Redis is full. In 0.1.0 it was an HDEL. */
    private static final Set<String> CHECK_MEMORY = Set.of("fail", "fail first", "fail again", "die", FIRE);

    /** Today's turns store their totals with the receipt, and so need fewer of these. */
    private static final Set<String> TOTALS = Set.of("hincrby", "hincrbyfloat");

    /** The commands of one step, and the keys that exist after it. */
    private record Cost(Map<String, Integer> commands, Set<String> keys) {}

    @Test
    void eachStepCostsWhatItDidInTheRelease() throws IOException {
        Map<String, Cost> released = costsOf(Version.RELEASED);
        Map<String, Cost> today = costsOf(Version.TODAY);

        assertSoftly(softly -> released.forEach((step, cost) -> {
            softly.assertThat(cost.commands())
                    .as("commands of '%s' in 0.1.0", step)
                    .isNotEmpty();
            Map<String, Integer> allowed =
                    CHECK_MEMORY.contains(step) ? withOneHdelAsHset(cost.commands()) : cost.commands();
            softly.assertThat(withoutTotals(today.get(step).commands()))
                    .as("commands of '%s'", step)
                    .isEqualTo(withoutTotals(allowed));
            for (String command : TOTALS) {
                softly.assertThat(today.get(step).commands().getOrDefault(command, 0))
                        .as("%s in '%s'", command, step)
                        .isLessThanOrEqualTo(allowed.getOrDefault(command, 0));
            }
            softly.assertThat(today.get(step).keys())
                    .as("keys after '%s'", step)
                    .isEqualTo(cost.keys());
        }));
    }

    private static Map<String, Integer> withoutTotals(Map<String, Integer> commands) {
        Map<String, Integer> others = new LinkedHashMap<>(commands);
        others.keySet().removeAll(TOTALS);
        return others;
    }

    private static Map<String, Integer> withOneHdelAsHset(Map<String, Integer> commands) {
        Map<String, Integer> swapped = new LinkedHashMap<>(commands);
        swapped.compute("hdel", (name, count) -> count == 1 ? null : count - 1);
        swapped.merge("hset", 1, Integer::sum);
        return swapped;
    }

    private static Map<String, Cost> costsOf(Version version) throws IOException {
        try (RedisServer server = RedisServer.start();
                Fleet fleet = Fleet.manual(server);
                CommandLog log = new CommandLog(server)) {
            Node node = fleet.add(version, "node");
            // One slot, so that the number of turns does not depend on which handler ends first.
            node.startWorker(TYPE, 1, ofHours(1));
            // The first round opens the partitions and loads the scripts, which may cost more than it did.
            steps(fleet, node, "warm-up-").values().forEach(Runnable::run);
            long completedBefore = node.total(TYPE, Total.COMPLETED);
            log.takeCalls();
            int registryCallsBefore = log.registryCalls();

            Map<String, Cost> costs = new LinkedHashMap<>();
            steps(fleet, node, COUNTED).forEach((name, step) -> {
                step.run();
                List<List<Command>> calls = log.takeCalls();
                Stream<Command> commands = name.equals(FIRE)
                        ? withoutTheRace(calls)
                        : calls.stream().flatMap(List::stream);
                costs.put(
                        name,
                        new Cost(commands.collect(toMap(Command::name, one -> 1, Integer::sum)), keys(server, fleet)));
                log.takeCalls();
            });

            assertThat(node.total(TYPE, Total.COMPLETED) - completedBefore).isEqualTo(13);
            assertThat(node.total(TYPE, Total.DIED)).isEqualTo(2);
            assertThat(log.registryCalls() - registryCallsBefore)
                    .as("calls to the registry, which a few heartbeats explain")
                    .isLessThan(10);
            assertThat(IntStream.range(0, 30)
                            .anyMatch(round -> callsToFire(steps(fleet, node, round + "-"), log) == CALLS_TO_FIRE))
                    .as("a firing in %s can do without the empty turn", version)
                    .isTrue();
            return costs;
        }
    }

    /**
     * A firing's reply and its hint each ask for a turn, and chance decides whether one turn serves both. If not, one
     * turn is empty, and today it may be the first of its track, which enters `callers`. So neither is compared.
     */
    private static Stream<Command> withoutTheRace(List<List<Command>> calls) {
        assertThat(calls).as("calls of '%s'", FIRE).hasSizeBetween(CALLS_TO_FIRE, CALLS_TO_FIRE + 1);
        return calls.stream()
                .filter(call -> call.stream().anyMatch(command -> command.mentions(COUNTED)))
                .flatMap(List::stream)
                .filter(command -> command.name().equals("evalsha") || !command.mentions(":callers"));
    }

    private static int callsToFire(Map<String, Runnable> steps, CommandLog log) {
        steps.get(PUT).run();
        log.takeCalls();
        steps.get(FIRE).run();
        int calls = log.takeCalls().size();
        steps.get(REMOVE).run();
        return calls;
    }

    private static Map<String, Runnable> steps(Fleet fleet, Node node, String prefix) {
        List<Job> bulk = Job.numbered(prefix + "bulk", 10);
        Job lone = Job.of(prefix + "lone").after(ofHours(1));
        Job flaky = Job.of(prefix + "flaky").failing(1);
        Job doomed = Job.of(prefix + "doomed").failing(Node.MAX_ATTEMPTS);
        Runnable runLater = () -> {
            fleet.advance(ofSeconds(1));
            node.runDue();
        };

        Map<String, Runnable> steps = new LinkedHashMap<>();
        steps.put("schedule one", () -> node.schedule(TYPE, lone));
        steps.put("schedule an id that exists", () -> node.schedule(TYPE, lone));
        steps.put("replace", () -> node.replace(TYPE, lone.withText("new")));
        steps.put("reschedule", () -> node.reschedule(TYPE, lone.id(), ofHours(2)));
        steps.put("find", () -> node.find(TYPE, lone.id()));
        steps.put("cancel", () -> node.cancel(TYPE, lone.id()));
        steps.put("schedule one that is due", () -> node.schedule(TYPE, Job.of(prefix + "due")));
        steps.put("claim and complete one", runLater);
        steps.put("schedule in bulk", () -> node.scheduleAll(TYPE, bulk));
        steps.put("claim and complete many", runLater);
        steps.put("schedule one that fails once", () -> node.schedule(TYPE, flaky));
        steps.put("fail", runLater);
        steps.put("retry and complete", runLater);
        steps.put("schedule one that always fails", () -> node.schedule(TYPE, doomed));
        steps.put("fail first", runLater);
        steps.put("fail again", runLater);
        steps.put("die", runLater);
        steps.put("replay", () -> node.replay(TYPE, doomed.id()));
        steps.put("cancel the replayed", () -> node.cancel(TYPE, doomed.id()));
        steps.put(PUT, () -> node.putSchedule(TYPE, prefix, "* * * * * *", Job.of("tick")));
        steps.put(FIRE, runLater);
        steps.put(REMOVE, () -> node.removeSchedule(TYPE, prefix));
        steps.put("poll while idle", runLater);
        return steps;
    }

    /** Returns the keys outside the registry, without the namespace and hash tag, which differ from fleet to fleet. */
    private static Set<String> keys(RedisServer server, Fleet fleet) {
        Set<String> keys = new TreeSet<>();
        for (String key : server.call("KEYS", "*").texts()) {
            if (!key.contains(":+registry:")) {
                keys.add(key.replace(fleet.namespace(), "").replaceAll("\\{\\w+}", ""));
            }
        }
        return keys;
    }
}
