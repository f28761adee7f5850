package io.duetime.faults.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A run that has been carried out and checked. */
record Result(Plan plan, Figures figures, List<Violation> violations, Duration runTime) {
    private static final int VIOLATIONS_SHOWN = 10;

    static Result of(Plan plan) throws IOException, InterruptedException, SQLException {
        return of(plan, scene -> {});
    }

    /** Also prints and writes the report. */
    static Result of(Plan plan, FaultRun.Meddler meddler) throws IOException, InterruptedException, SQLException {
        Instant began = Instant.now();
        Journals journals = FaultRun.of(plan, meddler);
        List<Violation> violations = Checker.check(journals);
        Result result = new Result(plan, new Figures(journals), violations, Duration.between(began, Instant.now()));
        String report = Report.of(plan, result.figures, violations, result.runTime);
        Files.writeString(plan.reportFile(), report + "\n");
        Files.write(
                plan.directory().resolve("violations.log"),
                violations.stream().map(String::valueOf).toList());
        System.out.println(report);
        return result;
    }

    long count(Violation.Kind... kinds) {
        return violations.stream()
                .map(Violation::kind)
                .filter(List.of(kinds)::contains)
                .count();
    }

    /** Asserts that no promise was broken, and that the run did all that was planned. */
    void assertClean() {
        Journals journals = figures.journals();
        assertThat(violations.stream().limit(VIOLATIONS_SHOWN).toList())
                .as("%s violations: see %s", violations.size(), plan.reportFile())
                .isEmpty();
        assertThat(journals.faults()).hasSizeGreaterThanOrEqualTo(plan.faults());
        assertThat(figures.confirmedTasks())
                .isGreaterThanOrEqualTo(plan.load().tasks() + plan.load().backlog());
        assertThat(JobType.values())
                .allSatisfy(type -> assertThat(figures.confirmedTasksOf(type)).isPositive());
        assertThat(FlowType.values())
                .allSatisfy(type -> assertThat(journals.flows().tasksOf(type)).isNotEmpty());
        assertThat(journals.flows().all(FlowEvent.Occurrence.class)).anyMatch(FlowEvent.Occurrence::isOwed);
    }
}
