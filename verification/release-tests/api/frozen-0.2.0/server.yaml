# Every key of release 0.2.0's server, but for redisson-config, which excludes redis. Never edit it.
redis: redis://127.0.0.1:6379
cluster: false
bind: 127.0.0.1
port: 8484
shutdown-grace: 30s
namespace: shop
call-timeout: 10s
wait-for-replicas: 1
replica-timeout: 1s
dashboard: {token: the-token-of-the-dashboard}
metrics: {token: the-token-of-the-metrics}
monitor: {interval: 10s, health-timeout: 2s}
alerts:
  enabled: true
  late-after: 1m
  late-after-by-type: {remind: 5m}
  cool-down: 15m
  calendar-notice: 30d
  webhook: {url: "http://127.0.0.1:9000/alerts", format: feishu, secret: a-secret, headers: {X-Team: shop}, timeout: 5s}
clients:
  shop: {token: [the-new-token-of-the-shop, the-old-token-of-the-shop], types: [remind, hook]}
defaults:
  concurrency: 8
types:
  remind:
    url: http://127.0.0.1:9000/remind
    dead-url: http://127.0.0.1:9000/dead
    secret: whsec_dGhlIHNlY3JldCBvZiB0aGUgZnJvemVuIGZpbGU=
    headers: {X-Team: shop}
    max-retry-after: 1h
    enabled: true
    partitions: 2
    concurrency: 16
    timeout: 30s
    lease: 30s
    stuck-grace: 30s
    max-lost-workers: 3
    retry: {max-attempts: 100, first-delay: 1s, max-delay: 1h}
    limits: {rate: 100, rate-period: 1s, concurrency: 50}
    keep-completed: 1d
    keep-dead: 30d
    max-dead: 1000
    keep-history: 7d
    max-history-events: 50
    max-history-bytes: 1MB
    fair-groups: true
    group-limits: {rate: 20, rate-period: 1s, concurrency: 3}
  hook:
    ordered-groups: true
    pause-group-on-death: true
    retry: {delays: [1s, 1m]}
