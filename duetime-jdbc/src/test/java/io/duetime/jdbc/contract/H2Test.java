package io.duetime.jdbc.contract;

class H2Test extends OutboxContract {
    @Override
    String startDatabase() {
        return "jdbc:h2:mem:contract;TIME ZONE=Asia/Shanghai";
    }
}
