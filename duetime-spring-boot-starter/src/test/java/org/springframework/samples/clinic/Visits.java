package org.springframework.samples.clinic;

import io.duetime.spring.TaskHandler;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An application's bean under Spring's own package name, as in Spring's sample applications. */
public class Visits {
    public final List<String> reminded = new CopyOnWriteArrayList<>();

    @TaskHandler("visit")
    void remind(String pet) {
        reminded.add(pet);
    }
}
