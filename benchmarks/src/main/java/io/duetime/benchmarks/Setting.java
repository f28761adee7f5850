package io.duetime.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The date, hardware and versions that stand above a run's figures. */
final class Setting {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private Setting() {}

    static String describe(List<Contender> systems, int rounds) throws IOException {
        OperatingSystemMXBean machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String versions = systems.stream()
                .map(Setting::versions)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(", "));
        return String.format(
                Locale.ROOT,
                "Measured on %s: %d cores (%s), %.0f GB, %s, load average %.1f at the start.\n%s.\n%s\n\n",
                LocalDate.now(ZoneOffset.UTC),
                machine.getAvailableProcessors(),
                processor(),
                machine.getTotalMemorySize() / (double) (1 << 30),
                machine.getName(),
                machine.getSystemLoadAverage(),
                versions,
                rounds == 1 ? "One round." : "Medians of " + rounds + " rounds, with their range.");
    }

    private static String versions(Contender contender) {
        try {
            return switch (contender) {
                case DUETIME ->
                    "Java " + System.getProperty("java.version") + ", " + redis() + ", Redisson "
                            + jar(".", "redisson");
                case EARLIER, RDELAYEDQUEUE, BARE_POOL -> "";
                case BULLMQ ->
                    "BullMQ " + bullMq() + " on Node.js "
                            + Programs.output(new ProcessBuilder("node", "--version"))
                                    .substring(1);
                case DB_SCHEDULER ->
                    "db-scheduler " + jar("db-scheduler", "db-scheduler") + " on PostgreSQL "
                            + PostgresServer.version();
                case RQUEUE ->
                    "Rqueue " + jar("rqueue", "rqueue-core") + " on Spring Boot " + jar("rqueue", "spring-boot");
            };
        } catch (IOException | InterruptedException | RuntimeException e) {
            return contender + " not fully installed";
        }
    }

    private static String redis() {
        try (RedisServer server = new RedisServer()) {
            Map<String, String> info = server.info();
            return info.containsKey("valkey_version")
                    ? "Valkey " + info.get("valkey_version")
                    : "Redis " + info.get("redis_version");
        }
    }

    private static String jar(String module, String artifact) {
        Matcher version =
                Pattern.compile("/" + artifact + "-(\\d[\\d.]*)[^/]*?\\.jar").matcher(Programs.classpath(module));
        return version.results().findFirst().orElseThrow().group(1);
    }

    private static String bullMq() throws IOException {
        Path manifest = Programs.BENCHMARKS.resolve("bullmq/node_modules/bullmq/package.json");
        return new ObjectMapper().readTree(manifest.toFile()).path("version").asText();
    }

    private static String processor() throws IOException {
        return (Files.exists(CPU_INFO) ? Files.readAllLines(CPU_INFO) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
    }
}
