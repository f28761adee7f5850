package io.duetime.test;

import io.duetime.Duetime;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.redisson.api.RedissonClient;

/**
 * Gives each JUnit test a {@link TestKit} and its {@link Duetime}, in a namespace of their own, as parameters of the
 * test and of its {@code @BeforeEach} and {@code @AfterEach} methods. Immutable.
 *
 * <p>Use it with {@code @ExtendWith}, or with {@code @RegisterExtension} to change a setting. Tests share a private
 * Redis, unless the JUnit or system property {@code duetime.test.redis-url} names another.
 */
public final class DuetimeExtension implements ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace STORE = ExtensionContext.Namespace.create(DuetimeExtension.class);

    private record Fixture(TestKit kit, TestNamespace keys) {}

    private @Nullable Supplier<String> redisUrl;
    private @Nullable Instant start;
    private Duration runTimeout = Duration.ofSeconds(TestSettings.RUN_TIMEOUT_SECONDS);
    private Consumer<Duetime.Builder> customizer = builder -> {};

    /** Makes an extension with the default settings. */
    public DuetimeExtension() {}

    /** Returns a copy that uses this Redis. The URL is asked for when a test starts, so a container may start first. */
    public DuetimeExtension redisUrl(Supplier<String> url) {
        return with(copy -> copy.redisUrl = Objects.requireNonNull(url, "url"));
    }

    /** Returns a copy whose clock starts at this time. Default: the real time, in whole seconds. */
    public DuetimeExtension startAt(Instant time) {
        return with(copy -> copy.start = Objects.requireNonNull(time, "time"));
    }

    /** Returns a copy that lets the handlers of one moment take this long in real time. Default: 60 s. */
    public DuetimeExtension runTimeout(Duration timeout) {
        return with(copy -> copy.runTimeout = TestSettings.runTimeout(timeout));
    }

    /** Returns a copy that also applies this to each builder, for a codec or interceptors. */
    public DuetimeExtension customize(Consumer<Duetime.Builder> change) {
        return with(copy -> copy.customizer = customizer.andThen(change));
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == TestKit.class || type == Duetime.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (context.getTestMethod().isEmpty() || context.getTestInstance().isEmpty()) {
            throw new ParameterResolutionException("each test has its own Duetime: ask for it in a @BeforeEach or"
                    + " test method, not in " + parameter.getDeclaringExecutable());
        }
        Fixture fixture = context.getStore(STORE).get(Fixture.class, Fixture.class);
        if (fixture == null) {
            fixture = open(redis(context));
            context.getStore(STORE).put(Fixture.class, fixture);
        }
        return parameter.getParameter().getType() == TestKit.class
                ? fixture.kit()
                : fixture.kit().duetime();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Fixture fixture = context.getStore(STORE).remove(Fixture.class, Fixture.class);
        if (fixture != null) {
            fixture.kit().duetime().close();
            fixture.keys().clear();
        }
    }

    private Fixture open(RedissonClient redisson) {
        String namespace = TestNamespace.newName();
        TestKit kit = new TestKit(start == null ? TestSettings.realNow() : start, runTimeout, self -> {
            Duetime.Builder builder = Duetime.builder(redisson);
            customizer.accept(builder);
            return self.takeOver(builder).namespace(namespace).build();
        });
        return new Fixture(kit, new TestNamespace(redisson, namespace));
    }

    private RedissonClient redis(ExtensionContext context) {
        Optional<String> url = redisUrl == null
                ? context.getConfigurationParameter(TestSettings.REDIS_URL).filter(text -> !text.isBlank())
                : Optional.of(redisUrl.get());
        return context.getRoot()
                .getStore(STORE)
                .getOrComputeIfAbsent(
                        url, key -> key.map(SharedRedis::at).orElseGet(SharedRedis::startPrivate), SharedRedis.class)
                .client();
    }

    private DuetimeExtension with(Consumer<DuetimeExtension> change) {
        DuetimeExtension copy = new DuetimeExtension();
        copy.redisUrl = redisUrl;
        copy.start = start;
        copy.runTimeout = runTimeout;
        copy.customizer = customizer;
        change.accept(copy);
        return copy;
    }
}
