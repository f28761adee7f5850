# Run with: promtool test rules prometheus-rules-test.yml
rule_files: [prometheus-rules.yml]
evaluation_interval: 1m

tests:
  - name: a backlog alerts once for all instances, and ends when it has drained
    interval: 1m
    input_series:
      - series: 'duetime_tasks_due_age_seconds{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0 30 90 150 0
      - series: 'duetime_tasks_due_age_seconds{duetime_namespace="shop", type="mail", instance="b"}'
        values: 0 25 85 145 0
      - series: 'duetime_tasks_due_age_seconds{duetime_namespace="shop", type="mail", instance="cut-off"}'
        values: NaN NaN NaN NaN NaN
      - series: 'duetime_workers{duetime_namespace="shop", type="mail", instance="a"}'
        values: 2x4
      - series: 'duetime_paused{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0x4
    alert_rule_test:
      - { eval_time: 2m, alertname: DuetimeLateBacklog, exp_alerts: [] }
      - eval_time: 3m
        alertname: DuetimeLateBacklog
        exp_alerts:
          - exp_labels: { severity: warning, duetime_namespace: shop, type: mail }
            exp_annotations: { summary: "shop/mail: the oldest due task has waited 2m 30s" }
      - { eval_time: 3m, alertname: DuetimeNoWorker, exp_alerts: [] }
      - { eval_time: 4m, alertname: DuetimeLateBacklog, exp_alerts: [] }

  - name: due tasks with no worker alert, and an idle type with none does not
    interval: 1m
    input_series:
      - series: 'duetime_tasks_due_age_seconds{duetime_namespace="shop", type="mail", instance="a"}'
        values: 90+60x3
      - series: 'duetime_workers{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0 0 0 1
      - series: 'duetime_paused{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0x3
      - series: 'duetime_tasks_due_age_seconds{duetime_namespace="shop", type="idle", instance="a"}'
        values: 0x3
      - series: 'duetime_workers{duetime_namespace="shop", type="idle", instance="a"}'
        values: 0x3
      - series: 'duetime_paused{duetime_namespace="shop", type="idle", instance="a"}'
        values: 0x3
    alert_rule_test:
      - eval_time: 2m
        alertname: DuetimeNoWorker
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, type: mail }
            exp_annotations: { summary: "shop/mail: tasks are due or left in mid-run, and no worker handles them" }
      - { eval_time: 2m, alertname: DuetimeLateBacklog, exp_alerts: [] }
      - { eval_time: 3m, alertname: DuetimeNoWorker, exp_alerts: [] }

  - name: a task that the last worker left in mid-run alerts, although none is due
    interval: 1m
    input_series:
      - series: 'duetime_tasks_due_age_seconds{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0x3
      - series: 'duetime_tasks_running{duetime_namespace="shop", type="mail", instance="a"}'
        values: 1x3
      - series: 'duetime_workers{duetime_namespace="shop", type="mail", instance="a"}'
        values: 1 0 0 1
      - series: 'duetime_paused{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0x3
    alert_rule_test:
      - { eval_time: 1m, alertname: DuetimeNoWorker, exp_alerts: [] }
      - eval_time: 2m
        alertname: DuetimeNoWorker
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, type: mail }
            exp_annotations: { summary: "shop/mail: tasks are due or left in mid-run, and no worker handles them" }
      - { eval_time: 3m, alertname: DuetimeNoWorker, exp_alerts: [] }

  - name: a paused type is quiet
    interval: 1m
    input_series:
      - series: 'duetime_tasks_due_age_seconds{duetime_namespace="shop", type="mail", instance="a"}'
        values: 600x4
      - series: 'duetime_schedules_overdue_age_seconds{duetime_namespace="shop", type="mail", instance="a"}'
        values: 600x4
      - series: 'duetime_workers{duetime_namespace="shop", type="mail", instance="a"}'
        values: 1 1 1 0 0
      - series: 'duetime_paused{duetime_namespace="shop", type="mail", instance="a"}'
        values: 1x4
    alert_rule_test:
      - { eval_time: 2m, alertname: DuetimeLateBacklog, exp_alerts: [] }
      - { eval_time: 4m, alertname: DuetimeNoWorker, exp_alerts: [] }
      - { eval_time: 4m, alertname: DuetimeOverdueSchedule, exp_alerts: [] }

  - name: new deaths alert for 15 minutes, also across a deploy, and old ones do not
    interval: 1m
    input_series:
      - series: 'duetime_tasks_died_total{duetime_namespace="shop", type="mail", instance="old"}'
        values: 7x2 stale
      - series: 'duetime_tasks_died_total{duetime_namespace="shop", type="mail", instance="new"}'
        values: _ _ _ 10x20
      - series: 'duetime_tasks_dead{duetime_namespace="shop", type="mail", instance="old"}'
        values: 7x2 stale
      - series: 'duetime_tasks_dead{duetime_namespace="shop", type="mail", instance="new"}'
        values: _ _ _ 10x20
    alert_rule_test:
      - { eval_time: 2m, alertname: DuetimeDeadTasks, exp_alerts: [] }
      - eval_time: 3m
        alertname: DuetimeDeadTasks
        exp_alerts:
          - exp_labels: { severity: warning, duetime_namespace: shop, type: mail }
            exp_annotations: { summary: "shop/mail: tasks that died in the last 15 minutes: 3" }
      - { eval_time: 18m, alertname: DuetimeDeadTasks, exp_alerts: [] }

  - name: replaying the dead ends their alert
    interval: 1m
    input_series:
      - series: 'duetime_tasks_died_total{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0 2 2
      - series: 'duetime_tasks_dead{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0 2 0
    alert_rule_test:
      - { eval_time: 2m, alertname: DuetimeDeadTasks, exp_alerts: [] }

  - name: a stuck handler alerts
    interval: 1m
    input_series:
      - series: 'duetime_handlers_stuck{duetime_namespace="shop", type="mail", instance="a"}'
        values: 0 1 1 0
    alert_rule_test:
      - { eval_time: 1m, alertname: DuetimeStuckHandler, exp_alerts: [] }
      - eval_time: 2m
        alertname: DuetimeStuckHandler
        exp_alerts:
          - exp_labels: { severity: warning, duetime_namespace: shop, type: mail }
            exp_annotations: { summary: "shop/mail: handlers that ignore their interrupt: 1" }
      - { eval_time: 3m, alertname: DuetimeStuckHandler, exp_alerts: [] }

  - name: an overdue schedule alerts
    interval: 1m
    input_series:
      - series: 'duetime_schedules_overdue_age_seconds{duetime_namespace="shop", type="report", instance="a"}'
        values: 30 90 150 0
      - series: 'duetime_paused{duetime_namespace="shop", type="report", instance="a"}'
        values: 0x3
    alert_rule_test:
      - { eval_time: 1m, alertname: DuetimeOverdueSchedule, exp_alerts: [] }
      - eval_time: 2m
        alertname: DuetimeOverdueSchedule
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, type: report }
            exp_annotations: { summary: "shop/report: a schedule is 2m 30s overdue" }
      - { eval_time: 3m, alertname: DuetimeOverdueSchedule, exp_alerts: [] }

  - name: groups that a death has paused alert, and those that someone has paused do not
    interval: 1m
    input_series:
      - series: 'duetime_groups_paused_by_death{duetime_namespace="shop", type="events", instance="a"}'
        values: 0 2 0
      - series: 'duetime_groups_paused_by_death{duetime_namespace="shop", type="events", instance="b"}'
        values: 0 2 0
      - series: 'duetime_groups_paused{duetime_namespace="shop", type="events", instance="a"}'
        values: 5 5 5
    alert_rule_test:
      - { eval_time: 0m, alertname: DuetimeGroupPausedByDeath, exp_alerts: [] }
      - eval_time: 1m
        alertname: DuetimeGroupPausedByDeath
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, type: events }
            exp_annotations: { summary: "shop/events: groups paused by a death: 2" }
      - { eval_time: 2m, alertname: DuetimeGroupPausedByDeath, exp_alerts: [] }

  - name: a missing calendar alerts
    interval: 1m
    input_series:
      - series: 'duetime_calendar_missing{duetime_namespace="shop", calendar="cn", instance="a"}'
        values: 0 1 1 0
    alert_rule_test:
      - { eval_time: 1m, alertname: DuetimeCalendarMissing, exp_alerts: [] }
      - eval_time: 2m
        alertname: DuetimeCalendarMissing
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, calendar: cn }
            exp_annotations: { summary: "shop/cn: schedules do not fire until this calendar is put" }
      - { eval_time: 3m, alertname: DuetimeCalendarMissing, exp_alerts: [] }

  - name: a calendar that runs out alerts while schedules are on it
    interval: 1m
    input_series:
      - series: 'duetime_calendar_days_left{duetime_namespace="shop", calendar="cn", instance="a"}'
        values: 31 30 30
      - series: 'duetime_calendar_schedules{duetime_namespace="shop", calendar="cn", instance="a"}'
        values: 2 2 0
    alert_rule_test:
      - { eval_time: 0m, alertname: DuetimeCalendarEnding, exp_alerts: [] }
      - eval_time: 1m
        alertname: DuetimeCalendarEnding
        exp_alerts:
          - exp_labels: { severity: warning, duetime_namespace: shop, calendar: cn }
            exp_annotations: { summary: "shop/cn: days until the calendar's dates run out: 30" }
      - { eval_time: 2m, alertname: DuetimeCalendarEnding, exp_alerts: [] }

  - name: Redis alerts only when no instance reaches it
    interval: 1m
    input_series:
      - series: 'duetime_redis_up{duetime_namespace="shop", instance="a"}'
        values: 0x4
      - series: 'duetime_redis_up{duetime_namespace="shop", instance="b"}'
        values: 1 1 1 0 0
    alert_rule_test:
      - { eval_time: 2m, alertname: DuetimeRedisUnreachable, exp_alerts: [] }
      - eval_time: 4m
        alertname: DuetimeRedisUnreachable
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop }
            exp_annotations: { summary: "shop: no instance can read all types from Redis" }

  - name: an outbox alerts for a row that stays late, and for one that is set aside
    interval: 1m
    input_series:
      - series: 'duetime_outbox_age_seconds{duetime_namespace="shop", outbox="jobs@1f", instance="a"}'
        values: 0 70 0 70 130
      - series: 'duetime_outbox_set_aside{duetime_namespace="shop", outbox="jobs@1f", instance="a"}'
        values: 0 0 2 0 0
    alert_rule_test:
      - { eval_time: 1m, alertname: DuetimeOutboxLate, exp_alerts: [] }
      - eval_time: 4m
        alertname: DuetimeOutboxLate
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, outbox: jobs@1f }
            exp_annotations: { summary: "shop/jobs@1f: a row has waited 2m 10s to reach Redis" }
      - eval_time: 2m
        alertname: DuetimeOutboxSetAside
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, outbox: jobs@1f }
            exp_annotations: { summary: "shop/jobs@1f: rows that are set aside: 2" }
      - { eval_time: 3m, alertname: DuetimeOutboxSetAside, exp_alerts: [] }

  - name: silence alerts only when the last instance has gone
    interval: 1m
    input_series:
      - series: 'duetime_redis_up{duetime_namespace="shop", instance="a"}'
        values: 1 stale
      - series: 'duetime_redis_up{duetime_namespace="shop", instance="b"}'
        values: 1x4 stale
    alert_rule_test:
      - { eval_time: 4m, alertname: DuetimeNoMetrics, exp_alerts: [] }
      - eval_time: 8m
        alertname: DuetimeNoMetrics
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop }
            exp_annotations: { summary: "shop: no instance reports any more" }

  - name: deaths that were given up or missed alert for 15 minutes, and earlier ones do not
    interval: 1m
    input_series:
      - series: 'duetime_deaths_given_up_total{duetime_namespace="shop", type="ship", instance="a"}'
        values: 4 4 5x20
      - series: 'duetime_deaths_missed_total{duetime_namespace="shop", type="ship", instance="a"}'
        values: 1 1 1 3x19
    alert_rule_test:
      - { eval_time: 1m, alertname: DuetimeUntoldDeaths, exp_alerts: [] }
      - eval_time: 3m
        alertname: DuetimeUntoldDeaths
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, type: ship }
            exp_annotations: { summary: "shop/ship: deaths that the dead handler gave up or missed in the last 15 minutes: 3" }
      - { eval_time: 20m, alertname: DuetimeUntoldDeaths, exp_alerts: [] }

  - name: batches alert for a type with no worker, unless it is paused or its workers only restart
    interval: 1m
    input_series:
      - series: 'duetime_batches_waiting{duetime_namespace="shop", type="report", instance="a"}'
        values: 2 2 2 2 0
      - series: 'duetime_workers{duetime_namespace="shop", type="report", instance="a"}'
        values: 0x4
      - series: 'duetime_paused{duetime_namespace="shop", type="report", instance="a"}'
        values: 0x4
      - series: 'duetime_batches_waiting{duetime_namespace="shop", type="held", instance="a"}'
        values: 1x4
      - series: 'duetime_workers{duetime_namespace="shop", type="held", instance="a"}'
        values: 0x4
      - series: 'duetime_paused{duetime_namespace="shop", type="held", instance="a"}'
        values: 1x4
      - series: 'duetime_batches_waiting{duetime_namespace="shop", type="restarts", instance="a"}'
        values: 1x4
      - series: 'duetime_workers{duetime_namespace="shop", type="restarts", instance="a"}'
        values: 1 1 0 0 1
      - series: 'duetime_paused{duetime_namespace="shop", type="restarts", instance="a"}'
        values: 0x4
    alert_rule_test:
      - { eval_time: 1m, alertname: DuetimeBatchNoWorker, exp_alerts: [] }
      - eval_time: 3m
        alertname: DuetimeBatchNoWorker
        exp_alerts:
          - exp_labels: { severity: warning, duetime_namespace: shop, type: report }
            exp_annotations: { summary: "shop/report: batches that wait for a worker: 2" }
      - { eval_time: 4m, alertname: DuetimeBatchNoWorker, exp_alerts: [] }

  - name: a follow-up that does not arrive alerts until it has
    interval: 1m
    input_series:
      - series: 'duetime_relay_age_seconds{duetime_namespace="shop", type="pay", instance="a"}'
        values: 0 30 90 150 0
      - series: 'duetime_relay_age_seconds{duetime_namespace="shop", type="pay", instance="cut-off"}'
        values: NaN NaN NaN NaN NaN
    alert_rule_test:
      - { eval_time: 2m, alertname: DuetimeLateRelay, exp_alerts: [] }
      - eval_time: 3m
        alertname: DuetimeLateRelay
        exp_alerts:
          - exp_labels: { severity: critical, duetime_namespace: shop, type: pay }
            exp_annotations: { summary: "shop/pay: a follow-up or final step has been on its way for 2m 30s" }
      - { eval_time: 4m, alertname: DuetimeLateRelay, exp_alerts: [] }

  - name: history that the byte cap removes alerts for an hour, and what it removed earlier does not
    interval: 1m
    input_series:
      - series: 'duetime_history_evicted_total{duetime_namespace="shop", type="ship", instance="a"}'
        values: 7 7 7 90x70
    alert_rule_test:
      - { eval_time: 2m, alertname: DuetimeHistoryCutShort, exp_alerts: [] }
      - eval_time: 5m
        alertname: DuetimeHistoryCutShort
        exp_alerts:
          - exp_labels: { severity: warning, duetime_namespace: shop, type: ship }
            exp_annotations: { summary: "shop/ship: the byte cap removes history before its time" }
      - { eval_time: 65m, alertname: DuetimeHistoryCutShort, exp_alerts: [] }
