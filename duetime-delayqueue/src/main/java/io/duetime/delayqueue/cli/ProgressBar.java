package io.duetime.delayqueue.cli;

import io.duetime.delayqueue.migration.Progress;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;

/** One line that is redrawn on a terminal, or a line now and then in a log. */
final class ProgressBar implements Progress {
    private static final int WIDTH = 30;

    private final PrintWriter out;
    private final boolean terminal;
    private long drawnAt = System.nanoTime();
    private boolean visible;

    ProgressBar(PrintWriter out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    @Override
    public void update(String queue, long done, long total) {
        if (System.nanoTime() - drawnAt < TimeUnit.MILLISECONDS.toNanos(terminal ? 100 : 5000)) {
            return;
        }
        drawnAt = System.nanoTime();
        long all = Math.max(1, Math.max(done, total));
        int filled = (int) (WIDTH * done / all);
        clear();
        out.print("[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + QueueCommand.number(done) + " of "
                + QueueCommand.number(all) + " " + QueueCommand.printable(queue)
                + (terminal ? "" : System.lineSeparator()));
        out.flush();
        visible = terminal;
    }

    void clear() {
        if (visible) {
            out.print("\r\u001b[K");
            out.flush();
            visible = false;
        }
    }
}
