package io.duetime.benchmarks.rqueue;

import com.github.sonus21.rqueue.converter.MessageConverterProvider;
import org.springframework.messaging.converter.MessageConverter;
import org.springframework.messaging.converter.SimpleMessageConverter;

/** Passes text as it is: quicker and smaller than the default, which wraps it in JSON with a class name. */
public final class PlainPayloads implements MessageConverterProvider {
    @Override
    public MessageConverter getConverter() {
        return new SimpleMessageConverter();
    }
}
