package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Duetime;
import java.util.List;
import java.util.stream.Stream;

/** The routes that read or change what is in Redis. */
public final class Api {
    private Api() {}

    public static List<Route> routes(Duetime duetime, RecentSamples samples, boolean hidePayloads) {
        Admin admin = duetime.admin();
        TypeNames types = new TypeNames(admin);
        Disclosure disclosure = new Disclosure(hidePayloads);
        return Stream.of(
                        new TypeRoutes(admin, types, samples).routes(),
                        new ChartRoutes(admin, types, samples).routes(),
                        new TaskRoutes(admin, types, disclosure).routes(),
                        new TaskActionRoutes(admin, types).routes(),
                        new HistoryRoutes(admin, types, disclosure).routes(),
                        new SearchRoutes(admin, types, disclosure).routes(),
                        new BatchRoutes(duetime.batches(), disclosure).routes(),
                        new BatchSubmitRoute(duetime, types).routes(),
                        new GroupRoutes(admin, types).routes(),
                        new DeadRoutes(admin, types, disclosure).routes(),
                        new DeadKindRoutes(admin, types, disclosure).routes(),
                        new ScheduleRoutes(admin, types, disclosure).routes(),
                        new SchedulePutRoutes(admin, types).routes(),
                        new ScheduleSearchRoutes(admin, types, disclosure).routes(),
                        new AuditRoutes(admin.auditLog()).routes(),
                        new CalendarRoutes(admin).routes(),
                        new WorkerRoutes(admin, types, disclosure).routes(),
                        new RunRoutes(admin, types).routes())
                .flatMap(List::stream)
                .toList();
    }
}
