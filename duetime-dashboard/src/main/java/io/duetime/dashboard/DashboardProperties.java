package io.duetime.dashboard;

import io.duetime.dashboard.internal.Settings;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/** The settings under {@code duetime.dashboard}, which {@code spring-configuration-metadata.json} describes. */
@ConfigurationProperties(value = DashboardProperties.PREFIX, ignoreUnknownFields = false)
record DashboardProperties(
        boolean enabled,
        @DefaultValue("/duetime") String path,
        @DefaultValue("token") Auth auth,
        @DefaultValue("") String token,
        boolean readOnly,
        boolean hidePayloads,

        @DefaultValue("" + Settings.DEFAULT_SAMPLE_SECONDS) @DurationUnit(ChronoUnit.SECONDS)
        Duration sampleInterval) {
    static final String PREFIX = "duetime.dashboard";

    /** Returns the path with a slash before it and none after. */
    String root() {
        String root = "/" + path.strip().replaceAll("^/|/$", "");
        if (!root.matches("(/[\\w-][\\w.-]*)+")) {
            throw new IllegalArgumentException(
                    PREFIX + ".path must be a path below the root, like /duetime, but is \"" + path + "\"");
        }
        return root;
    }

    @Override
    public String toString() {
        return PREFIX + " without its token";
    }

    enum Auth {
        TOKEN,
        SPRING_SECURITY
    }
}
