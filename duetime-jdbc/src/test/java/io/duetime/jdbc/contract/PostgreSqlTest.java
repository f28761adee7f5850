package io.duetime.jdbc.contract;

import io.duetime.testsupport.DatabaseKind;

class PostgreSqlTest extends OutboxContract {
    @Override
    String startDatabase() {
        return start(DatabaseKind.POSTGRESQL, "--fsync=off", "--timezone=Asia/Shanghai");
    }
}
