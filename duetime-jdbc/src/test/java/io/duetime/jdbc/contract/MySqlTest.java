package io.duetime.jdbc.contract;

import io.duetime.testsupport.DatabaseKind;

class MySqlTest extends OutboxContract {
    @Override
    String startDatabase() {
        return start(DatabaseKind.MYSQL, "--innodb-flush-log-at-trx-commit=0", "--default-time-zone=+05:45");
    }
}
