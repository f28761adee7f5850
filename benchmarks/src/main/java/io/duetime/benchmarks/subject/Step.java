package io.duetime.benchmarks.subject;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Something that the driver can ask of a measured process. */
public interface Step {
    Map<String, Object> run(Subject subject, JsonNode request) throws Exception;
}
