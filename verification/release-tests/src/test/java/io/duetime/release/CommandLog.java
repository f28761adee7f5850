package io.duetime.release;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.duetime.release.node.Node;
import io.duetime.testsupport.RedisServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lists the commands that a private server runs, those inside scripts included. It reads MONITOR rather than INFO
 * commandstats, which could not leave out the heartbeat that a worker sends to the registry on a timer.
 */
final class CommandLog implements AutoCloseable {
    private static final Pattern LINE = Pattern.compile("\\+\\S+ \\[\\d+ (\\S+)] \"([^\"]+)\"(.*)");
    private static final String END = "end-of-count";

    /** Redisson opens and checks connections when it likes. */
    private static final Set<String> OF_CONNECTIONS = Set.of("ping", "hello", "client", "subscribe", "unsubscribe");

    record Command(String name, String arguments) {
        boolean mentions(String text) {
            return arguments.contains(text);
        }
    }

    private final RedisServer server;
    private final Socket socket;
    private final BufferedReader lines;
    private int registryCalls;

    CommandLog(RedisServer server) throws IOException {
        this.server = server;
        socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout((int) Node.PATIENCE.toMillis());
        socket.getOutputStream().write("MONITOR\r\n".getBytes(US_ASCII));
        lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
        lines.readLine();
    }

    /** Returns the calls since this was last asked. Each is a client's command, and then those of its script. */
    List<List<Command>> takeCalls() {
        server.call("ECHO", END);
        List<List<Command>> calls = new ArrayList<>();
        for (Matcher line = next(); !line.group(3).contains(END); line = next()) {
            // A script's own commands follow its call, and come from the client "lua".
            if (!line.group(1).equals("lua")) {
                calls.add(new ArrayList<>());
            }
            calls.get(calls.size() - 1).add(new Command(line.group(2).toLowerCase(Locale.ROOT), line.group(3)));
        }
        int withRegistry = calls.size();
        calls.removeIf(call -> call.get(0).mentions(":+registry:"));
        registryCalls += withRegistry - calls.size();
        calls.removeIf(call -> OF_CONNECTIONS.contains(call.get(0).name()));
        return calls;
    }

    /** Returns how many calls to the registry have been left out so far. */
    int registryCalls() {
        return registryCalls;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private Matcher next() {
        try {
            String line = lines.readLine();
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) {
                throw new IllegalStateException("Not a line of MONITOR: " + line);
            }
            return parts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
