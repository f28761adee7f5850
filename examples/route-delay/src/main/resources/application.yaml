duetime:
  types:
    # The leases are short, so that a killed worker's tasks come back within the replay.
    trip-check.lease: 3s
    daily-report.lease: 3s
    cause-division:
      lease: 3s
      # A listener gets one attempt by default. This one is safe to repeat.
      retry.max-attempts: 5
    # These two divide a quota of 100 traffic look-ups a second, across all workers.
    traffic-lookup:
      lease: 3s
      limits: { rate: 80, rate-period: 1s }
      # The routes take turns within that rate.
      fair-groups: true
    route-refresh:
      lease: 3s
      limits: { rate: 20, rate-period: 1s }
  dashboard.sample-interval: 2s

server.address: 127.0.0.1

spring.main:
  banner-mode: "off"
  web-application-type: none
  # Ctrl-C reaches Redis too, so there is nothing left to stop gracefully against.
  register-shutdown-hook: false

route-delay.simulated: false
