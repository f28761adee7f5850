-- Duetime's outbox table for MySQL. The application needs SELECT, INSERT, UPDATE and DELETE on it.
CREATE TABLE IF NOT EXISTS duetime_outbox (
    id        BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    namespace VARCHAR(200) NOT NULL,
    task_type VARCHAR(200) NOT NULL,
    route     BIGINT NOT NULL,
    called_at BIGINT NOT NULL,
    state     SMALLINT NOT NULL,
    reason    VARCHAR(1000),
    content   MEDIUMBLOB NOT NULL,
    UNIQUE (route, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
