package io.duetime.test;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.TestContextAnnotationUtils;

final class SpringCustomizerFactory implements ContextCustomizerFactory {
    @Override
    public @Nullable ContextCustomizer createContextCustomizer(
            Class<?> testClass, List<ContextConfigurationAttributes> attributes) {
        AutoConfigureDuetimeTest settings =
                TestContextAnnotationUtils.findMergedAnnotation(testClass, AutoConfigureDuetimeTest.class);
        return settings == null ? null : new SpringCustomizer(settings);
    }
}
