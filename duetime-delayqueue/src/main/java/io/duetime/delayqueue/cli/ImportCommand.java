package io.duetime.delayqueue.cli;

import io.duetime.Duetime;
import io.duetime.delayqueue.migration.Migration;
import io.duetime.delayqueue.migration.MoveReport;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Moves pending and due messages into Duetime, with their due times.")
final class ImportCommand extends QueueCommand {
    @Parameters(paramLabel = "QUEUE", description = "Default: all that a scan finds, other applications' included.")
    private List<String> queues = List.of();

    @Option(names = "--dry-run", description = "Report what would be moved, and change nothing.")
    private boolean dryRun;

    @Override
    List<String> named() {
        return queues;
    }

    @Override
    boolean run(Migration migration, Duetime duetime, String queue) {
        MoveReport report = (dryRun ? migration.dryRun() : migration).importQueue(queue);
        print(report, dryRun ? "would import" : "imported");
        if (report.moved() == 0 && report.isComplete()) {
            noteEmptyQueue();
        }
        if (report.remaining() > 0) {
            print("  " + messages(report.remaining()) + " arrived meanwhile: something still writes to this queue");
        }
        if (report.moved() > 0
                && duetime.admin().workers().stream().noneMatch(it -> it.types().containsKey(queue))) {
            print("  note: no listener for it runs in namespace \"" + duetime.namespace() + "\" now");
        }
        return report.isComplete();
    }
}
