# Not built or tested by this project's checks, which have no Docker engine.
#
#   mvn install -DskipTests
#   docker build --tag duetime-server duetime-server
#   docker run --publish 127.0.0.1:8484:8484 --stop-timeout 45 --env-file secrets.env \
#     --volume "$PWD/server.yaml:/etc/duetime/server.yaml:ro" duetime-server
#
# The file needs "bind: 0.0.0.0", since a container's loopback cannot be reached from outside it.
#
# To fit 1,000 deliveries in flight in 256 MB on x86-64 (see docs/server.md), add to "docker run":
#
#   --memory 256m --env JAVA_TOOL_OPTIONS="-Xmx64m -XX:StackShadowPages=10 -XX:TieredStopAtLevel=1"
FROM eclipse-temurin:17-jre

COPY target/duetime-server-*-standalone.jar /opt/duetime-server.jar
USER 10001
EXPOSE 8484

# Threads take memory besides the heap, so the heap gets only a part of the container's limit.
ENV MALLOC_ARENA_MAX=2
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=35", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/duetime-server.jar"]
CMD ["--config", "/etc/duetime/server.yaml"]
