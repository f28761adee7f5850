package io.duetime.jdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.jdbc.Outbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class AutoConfigurationTest {
    @Configuration(proxyBeanMethods = false)
    static class TwoDatabases {
        @Bean
        HikariDataSource shop() {
            return Apps.newDatabase();
        }

        @Bean
        HikariDataSource billing() {
            return Apps.newDatabase();
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class TwoOutboxes {
        @Bean
        Outbox shopOutbox(Duetime duetime, @Qualifier("shop") DataSource shop) {
            return SpringOutbox.builder(duetime, shop).createTable().start();
        }

        // sample: outbox-second-database
        @Bean
        Outbox billingOutbox(Duetime duetime, @Qualifier("billing") DataSource billing) {
            return SpringOutbox.builder(duetime, billing).createTable().start();
        }
        // end sample
    }

    @Test
    void needsOneDataSourceAndCanBeSwitchedOff() {
        Apps.withoutDatabase().run(app -> assertThat(app).doesNotHaveBean(Outbox.class));
        Apps.withoutDatabase()
                .withUserConfiguration(TwoDatabases.class)
                .run(app -> assertThat(app).doesNotHaveBean(Outbox.class));
        Apps.withDatabase()
                .withPropertyValues("duetime.outbox.enabled=false")
                .run(app -> assertThat(app).doesNotHaveBean(Outbox.class));
    }

    @Test
    void eachDataSourceCanHaveItsOwn() {
        Apps.withoutDatabase()
                .withUserConfiguration(TwoDatabases.class, TwoOutboxes.class)
                .run(app -> {
                    for (String name : List.of("shop", "billing")) {
                        new TransactionTemplate(new DataSourceTransactionManager(app.getBean(name, DataSource.class)))
                                .executeWithoutResult(status -> app.getBean(name + "Outbox", Outbox.class)
                                        .schedule(Apps.mail(app), Task.of(name).id(name)));
                    }

                    assertThat(Apps.relayed(app)).containsExactlyInAnyOrder("shop", "billing");
                    assertThat(app.getBeansOfType(Outbox.class).values())
                            .extracting(Outbox::name)
                            .hasSize(2)
                            .doesNotHaveDuplicates();
                });
    }

    @Test
    void takesTheTablesName() {
        Apps.withDatabase()
                .withPropertyValues("duetime.outbox.table=public.jobs")
                .run(app -> assertThat(app.getBean(Outbox.class).name()).startsWith("public.jobs@"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "table=jobs; drop table orders|must be written like duetime_outbox",
                "table=a.b.c|must be written like duetime_outbox",
                "table=1st|must be written like duetime_outbox",
                "create-table=false|duetime.outbox.create-table=true",
                "sweep-interval=0s|sweepInterval must be",
                "late-after=0s|lateAfter must be",
                "tabel=jobs|duetime.outbox.tabel"
            })
    void aWrongSettingStopsTheStartAndIsNamed(String settingAndMessage) {
        String[] parts = settingAndMessage.split("\\|", -1);
        Apps.withDatabase()
                .withPropertyValues("duetime.outbox." + parts[0])
                .run(app -> assertThat(app.getStartupFailure()).hasStackTraceContaining(parts[1]));
    }

    @Test
    void theManualListsEachPropertyWithItsDefault() throws Exception {
        String manual = Files.readString(Path.of("../docs/outbox.md"));
        for (var parameter : OutboxProperties.class.getDeclaredConstructors()[0].getParameters()) {
            assertThat(manual)
                    .contains("| `duetime.outbox." + DataObjectPropertyName.toDashedForm(parameter.getName()) + "` | `"
                            + parameter.getAnnotation(DefaultValue.class).value()[0] + "` |");
        }
    }
}
