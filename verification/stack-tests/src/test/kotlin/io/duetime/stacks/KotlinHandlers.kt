package io.duetime.stacks

import io.duetime.spring.Recurring
import io.duetime.spring.TaskHandler

class SuspendingHandler {
    @TaskHandler("a") suspend fun run(text: String): String = text
}

class SuspendingSchedule {
    @Recurring(every = "1h") suspend fun run() {}
}
