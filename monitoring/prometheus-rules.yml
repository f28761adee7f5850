# Every instance reports the same cluster-wide values, so the rules take the max, never the sum.
# An instance that cannot reach Redis reports NaN, which max passes over. See docs/alerts.md for what to do.
groups:
  - name: duetime
    rules:
      - alert: DuetimeLateBacklog
        expr: |
          max by (duetime_namespace, type) (duetime_tasks_due_age_seconds) > 60
          and max by (duetime_namespace, type) (duetime_workers) > 0
          and max by (duetime_namespace, type) (duetime_paused) == 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: the oldest due task has waited {{ $value | humanizeDuration }}"

      # The tasks of a killed worker count as running until another recovers them.
      - alert: DuetimeNoWorker
        expr: |
          (
            max by (duetime_namespace, type) (duetime_tasks_due_age_seconds) > 60
            or max by (duetime_namespace, type) (duetime_tasks_running) > 0
          )
          and max by (duetime_namespace, type) (duetime_workers) == 0
          and max by (duetime_namespace, type) (duetime_paused) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: tasks are due or left in mid-run, and no worker handles them"

      # Compares totals across instances, since increase() loses the deaths that fall between two instances' lives.
      - alert: DuetimeDeadTasks
        expr: |
          max by (duetime_namespace, type) (duetime_tasks_died_total)
            - min by (duetime_namespace, type) (min_over_time(duetime_tasks_died_total[15m])) > 0
          and max by (duetime_namespace, type) (duetime_tasks_dead) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: tasks that died in the last 15 minutes: {{ $value }}"

      - alert: DuetimeUntoldDeaths
        expr: |
          max by (duetime_namespace, type) (duetime_deaths_given_up_total + duetime_deaths_missed_total)
            - min by (duetime_namespace, type) (
              min_over_time(duetime_deaths_given_up_total[15m]) + min_over_time(duetime_deaths_missed_total[15m])
            ) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: deaths that the dead handler gave up or missed in the last 15 minutes: {{ $value }}"

      - alert: DuetimeStuckHandler
        expr: max by (duetime_namespace, type) (duetime_handlers_stuck) > 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: handlers that ignore their interrupt: {{ $value }}"

      - alert: DuetimeOverdueSchedule
        expr: |
          max by (duetime_namespace, type) (duetime_schedules_overdue_age_seconds) > 60
          and max by (duetime_namespace, type) (duetime_paused) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: a schedule is {{ $value | humanizeDuration }} overdue"

      - alert: DuetimeGroupPausedByDeath
        expr: max by (duetime_namespace, type) (duetime_groups_paused_by_death) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: groups paused by a death: {{ $value }}"

      - alert: DuetimeBatchNoWorker
        expr: |
          max by (duetime_namespace, type) (duetime_batches_waiting) > 0
          and max by (duetime_namespace, type) (duetime_workers) == 0
          and max by (duetime_namespace, type) (duetime_paused) == 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: batches that wait for a worker: {{ $value }}"

      # A paused type still relays.
      - alert: DuetimeLateRelay
        expr: max by (duetime_namespace, type) (duetime_relay_age_seconds) > 60
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: a follow-up or final step has been on its way for {{ $value | humanizeDuration }}"

      - alert: DuetimeCalendarMissing
        expr: max by (duetime_namespace, calendar) (duetime_calendar_missing) == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.calendar }}: schedules do not fire until this calendar is put"

      - alert: DuetimeCalendarEnding
        expr: |
          max by (duetime_namespace, calendar) (duetime_calendar_days_left) <= 30
          and max by (duetime_namespace, calendar) (duetime_calendar_schedules) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.calendar }}: days until the calendar's dates run out: {{ $value }}"

      - alert: DuetimeOutboxLate
        expr: max by (duetime_namespace, outbox) (duetime_outbox_age_seconds) > 60
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.outbox }}: a row has waited {{ $value | humanizeDuration }} to reach Redis"

      - alert: DuetimeOutboxSetAside
        expr: max by (duetime_namespace, outbox) (duetime_outbox_set_aside) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.outbox }}: rows that are set aside: {{ $value }}"

      - alert: DuetimeHistoryCutShort
        expr: max by (duetime_namespace, type) (increase(duetime_history_evicted_total[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.duetime_namespace }}/{{ $labels.type }}: the byte cap removes history before its time"

      - alert: DuetimeRedisUnreachable
        expr: max by (duetime_namespace) (duetime_redis_up) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}: no instance can read all types from Redis"

      - alert: DuetimeNoMetrics
        expr: |
          group by (duetime_namespace) (last_over_time(duetime_redis_up[1h]))
          unless group by (duetime_namespace) (duetime_redis_up)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.duetime_namespace }}: no instance reports any more"
