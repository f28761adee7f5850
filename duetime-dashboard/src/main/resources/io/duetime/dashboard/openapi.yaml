openapi: 3.1.0
info:
  title: Duetime dashboard API
  version: '1'
  description: >-
    Names and ids go in the query or the body, and may hold any character. A body takes up to 2 MiB. A field without a
    value is left out. Responses may gain fields, and enums may gain values. A type must have been used before. An
    id, and a schedule's name, is unique within its group. A call without a group reaches only what has none.
servers:
  - url: ..
security:
  - token: []

paths:
  /api/openapi.yaml:
    get:
      operationId: getDescription
      summary: This description
      responses:
        '200': { description: OK, content: { text/yaml: {} } }
        default: { $ref: '#/components/responses/Problem' }
  /api/session:
    get:
      operationId: getSession
      summary: The settings of the dashboard, and what the page needs for a POST
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Session' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/types:
    get:
      operationId: listTypes
      summary: The counts and limits of types
      parameters:
        - $ref: '#/components/parameters/optionalType'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Types' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/types/pause:
    post:
      operationId: pauseType
      summary: Stop new runs and occurrences on all workers
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/TypeRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Type' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/types/resume:
    post:
      operationId: resumeType
      summary: End a pause
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/TypeRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Type' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/types/set-limits:
    post:
      operationId: setLimits
      summary: Override the workers' limits
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/LimitsRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Type' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/types/reset-limits:
    post:
      operationId: resetLimits
      summary: Go back to the workers' limits
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/TypeRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Type' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/history:
    get:
      operationId: getHistory
      summary: The latest 360 samples, oldest first
      description: Each instance of the dashboard keeps its own, in memory.
      parameters:
        - $ref: '#/components/parameters/optionalType'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/History' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/forecast:
    get:
      operationId: getForecast
      summary: How many waiting tasks and schedules fall due in each of the next steps
      parameters:
        - $ref: '#/components/parameters/optionalType'
        - { name: stepMillis, in: query, schema: { type: integer, format: int64, minimum: 1, default: 3600000 } }
        - { name: steps, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 24 } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Forecast' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks:
    get:
      operationId: listTasks
      summary: A page of tasks
      description: Waiting ones by time, running ones by the end of their lease, completed and dead ones latest first.
      parameters:
        - $ref: '#/components/parameters/type'
        - { name: group, in: query, description: 'Only the waiting tasks of this group, in the order in which they run.', schema: { type: string } }
        - { name: state, in: query, description: 'Default: waiting.', schema: { $ref: '#/components/schemas/TaskState' } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Tasks' } } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: scheduleTask
      summary: Schedule a task
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleTaskRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Scheduled' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/bulk:
    post:
      operationId: scheduleTasks
      summary: Schedule up to 1,000 tasks of one type
      description: The outcomes are in the order of the tasks. With 400 none was stored; with 503 some may have been.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleTasksRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/ScheduledTasks' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/find:
    get:
      operationId: findTask
      summary: A task, with its whole payload and stack trace
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/optionalGroup'
        - $ref: '#/components/parameters/id'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Task' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/search:
    get:
      operationId: searchTasks
      summary: The tasks of any type that have this id
      description: Where a type has none, it gives the last death of the id among that type's latest 10,000 dead tasks.
      parameters:
        - $ref: '#/components/parameters/optionalGroup'
        - $ref: '#/components/parameters/id'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Tasks' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/search:
    get:
      operationId: searchId
      summary: What is known of an id in any type and group, and how far each type could be searched
      description: It looks at the id's task, its history, the keys of each type's latest 10,000 dead tasks, and each type's latest 100 runs.
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/optionalType'
        - $ref: '#/components/parameters/optionalGroup'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/FoundId' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/history:
    get:
      operationId: getTaskHistory
      summary: An id's events, oldest first, with each run's result, log lines and progress
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/optionalGroup'
        - $ref: '#/components/parameters/id'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/TaskHistory' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/result:
    get:
      operationId: getTaskResult
      summary: The result of the latest task with this id, as it is stored
      description: 404 unless that task has completed with a result. 409 if the type keeps no history.
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/optionalGroup'
        - $ref: '#/components/parameters/id'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Payload' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/erase-history:
    post:
      operationId: eraseTaskHistory
      summary: Remove an id's events, with their results and logs. The task itself stays
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/EraseRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Erased' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/run-now:
    post:
      operationId: runTaskNow
      summary: Make a waiting task, or the successor of a running one, due now
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/TaskRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Moved' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/reschedule:
    post:
      operationId: rescheduleTask
      summary: Move a waiting task, or the successor of a running one
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/RescheduleRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Moved' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/tasks/cancel:
    post:
      operationId: cancelTask
      summary: Cancel a waiting or running task
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CancelRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Cancelled' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/groups:
    get:
      operationId: listGroups
      summary: A page of groups, first those paused by a death, then the paused ones, then those with limits of their own
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Groups' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/groups/find:
    get:
      operationId: findGroup
      summary: The counts and state of a group, which are zero if it is not in use
      parameters:
        - $ref: '#/components/parameters/type'
        - { name: group, in: query, required: true, schema: { type: string } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Group' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/groups/pause:
    post:
      operationId: pauseGroup
      summary: Stop a group's new runs, in place of an earlier pause
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/PauseGroupRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Group' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/groups/resume:
    post:
      operationId: resumeGroup
      summary: End a pause, also one that a death caused
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/GroupRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Group' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/groups/set-limits:
    post:
      operationId: setGroupLimits
      summary: Override the workers' limits for one group
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/GroupLimitsRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Group' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/groups/reset-limits:
    post:
      operationId: resetGroupLimits
      summary: Go back to the workers' limits for groups
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/GroupRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Group' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/groups/cancel-all:
    post:
      operationId: cancelGroup
      summary: Cancel a group's waiting and running tasks. Its schedules stay
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CancelGroupRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Count' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/dead/find:
    get:
      operationId: findDead
      summary: A dead task, with its whole payload and stack trace
      parameters:
        - $ref: '#/components/parameters/type'
        - { name: key, in: query, required: true, description: The task's deadKey., schema: { type: string } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Task' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/dead/kinds:
    get:
      operationId: countDeadByKind
      summary: The latest 10,000 dead tasks of a time span, counted by their kind of error
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/diedFrom'
        - $ref: '#/components/parameters/diedBefore'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/DeadKinds' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/dead/keys:
    get:
      operationId: listDeadKeys
      summary: The keys of the dead tasks of a time span or a kind, latest first
      description: Each call goes through up to 10,000 dead tasks. To act on exactly these, pass them to replay or delete.
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/diedFrom'
        - $ref: '#/components/parameters/diedBefore'
        - { name: kind, in: query, description: The id of a kind., schema: { type: string } }
        - $ref: '#/components/parameters/cursor'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/DeadKeys' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/dead/replay:
    post:
      operationId: replayDead
      summary: Make dead tasks due now
      description: One by one, in order. After an error, the earlier ones stay replayed.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/KeysRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/KeyOutcomes' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/dead/delete:
    post:
      operationId: deleteDead
      summary: Delete dead tasks
      description: One by one, in order. After an error, the earlier ones stay deleted.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/KeysRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/KeyOutcomes' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/dead/replay-all:
    post:
      operationId: replayAllDead
      summary: Replay all dead tasks of a type whose ids are free
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/TypeRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Count' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/dead/delete-all:
    post:
      operationId: deleteAllDead
      summary: Delete all dead tasks of a type
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/TypeRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Count' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules:
    get:
      operationId: listSchedules
      summary: A page of schedules, by type and name
      parameters:
        - $ref: '#/components/parameters/optionalType'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/language'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Schedules' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/find:
    get:
      operationId: findSchedule
      summary: A schedule, with its whole payload
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/optionalGroup'
        - { name: name, in: query, required: true, schema: { type: string } }
        - $ref: '#/components/parameters/language'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Schedule' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/search:
    get:
      operationId: searchSchedules
      summary: A page of the schedules that match, sorted
      description: Each call reads up to 20,000 schedules, or 32 MiB of their payloads.
      parameters:
        - $ref: '#/components/parameters/optionalType'
        - { name: text, in: query, description: 'Words that must all be in the name, type, group, calendar, cron expression or zone, in any letter case.', schema: { type: string } }
        - { name: filter, in: query, description: 'stalled: it does not fire, though it is neither paused nor ended. failed: its last occurrence died.', schema: { type: string, enum: [all, firing, stalled, paused, ended, failed, declared, not_declared], default: all } }
        - { name: sort, in: query, schema: { type: string, enum: [name, next, last_ended, skipped], default: name } }
        - { name: offset, in: query, description: One past the end gives the last page., schema: { type: integer, minimum: 0, default: 0 } }
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/language'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/FoundSchedules' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/occurrences:
    get:
      operationId: listOccurrences
      summary: A schedule's last occurrences, latest first, each with its latest event
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/optionalGroup'
        - { name: name, in: query, required: true, schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Occurrences' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/preview:
    get:
      operationId: previewSchedule
      summary: The next five times that a schedule would have if it were put now
      description: Takes the recurrence as /api/schedules/put does, and writes nothing.
      parameters:
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/optionalGroup'
        - { name: name, in: query, required: true, description: It decides the spread's offset., schema: { type: string } }
        - { name: cron, in: query, schema: { type: string } }
        - { name: zone, in: query, schema: { type: string } }
        - { name: everyMillis, in: query, schema: { type: integer, format: int64, minimum: 10 } }
        - { name: fixedDelayMillis, in: query, schema: { type: integer, format: int64, minimum: 10 } }
        - { name: startingAt, in: query, schema: { type: string, format: date-time } }
        - { name: endingAt, in: query, schema: { type: string, format: date-time } }
        - { name: spreadMillis, in: query, schema: { type: integer, format: int64, minimum: 0 } }
        - { name: missed, in: query, schema: { type: string, enum: [run_once, skip, catch_up], default: run_once } }
        - { name: catchUpCap, in: query, schema: { type: integer, minimum: 1, maximum: 1000 } }
        - { name: overlap, in: query, schema: { type: string, enum: [skip, queue_one, allow], default: skip } }
        - { name: calendar, in: query, schema: { type: string } }
        - { name: onDayOff, in: query, schema: { type: string, enum: [skip, next_workday, previous_workday] } }
        - $ref: '#/components/parameters/language'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/SchedulePreview' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/put:
    post:
      operationId: putSchedule
      summary: Create or change a schedule
      description: A pause and the shards are kept, and so is the next time if the recurrence is the same. A schedule with a final step is refused with 409. A worker that declares the schedule undoes the change within 5 s.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/PutScheduleRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/SchedulePut' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/pause:
    post:
      operationId: pauseSchedule
      summary: Stop new occurrences
      description: A schedule that has ended is left as it is, and the answer has the state `ended`.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Schedule' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/resume:
    post:
      operationId: resumeSchedule
      summary: Go on from now
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Schedule' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/trigger:
    post:
      operationId: triggerSchedule
      summary: Add an occurrence now, even during a pause
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Triggered' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/schedules/remove:
    post:
      operationId: removeSchedule
      summary: Remove a schedule, and its latest occurrence if that has not started
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Removed' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/audit:
    get:
      operationId: listAudit
      summary: What operators did, latest first
      description: A call searches up to 10,000 entries, so a page may be short or empty and still have a next one.
      parameters:
        - { name: text, in: query, description: 'A part of the actor, the action, a detail or an id, in any letter case.', schema: { type: string } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Audit' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/calendars:
    get:
      operationId: listCalendars
      summary: All work calendars without their dates, and the missing ones that schedules are on
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Calendars' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/calendars/find:
    get:
      operationId: findCalendar
      summary: A work calendar, with its dates
      parameters:
        - { name: name, in: query, required: true, schema: { type: string } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Calendar' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/calendars/put:
    post:
      operationId: putCalendar
      summary: Create or replace a work calendar. Its schedules follow from now on
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/PutCalendarRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/CalendarPut' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/calendars/remove:
    post:
      operationId: removeCalendar
      summary: Remove a work calendar. Its schedules wait for it to come back
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CalendarRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Removed' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/batches:
    get:
      operationId: listBatches
      summary: A page of batches, latest first
      parameters:
        - { name: show, in: query, description: 'Unfinished: it has not ended, or its final step has not.', schema: { type: string, enum: [all, unfinished], default: all } }
        - $ref: '#/components/parameters/cursor'
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Batches' } } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: submitBatch
      summary: Submit a batch of up to 10,000 members
      description: Safe to repeat. 409 if the batch was cancelled while it was open, or begun with other members. For a client of duetime-server, the id must begin with its name and a slash.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/SubmitBatchRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/SubmittedBatch' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/batches/find:
    get:
      operationId: findBatch
      summary: A batch, with its counts and final steps
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Batch' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/batches/dead:
    get:
      operationId: listDeadMembers
      summary: A page of a batch's dead members whose records are kept
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Tasks' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/batches/cancel:
    post:
      operationId: cancelBatch
      summary: Cancel a batch's unfinished members, and refuse new ones
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/BatchRequest' } } } }
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Batch' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/workers:
    get:
      operationId: listWorkers
      summary: The live workers, and the lost ones
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Workers' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/workers/find:
    get:
      operationId: findWorker
      summary: A live or lost worker, and the tasks that it holds
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Holdings' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/runs:
    get:
      operationId: listRuns
      summary: The latest 100 runs, latest first
      parameters:
        - $ref: '#/components/parameters/optionalType'
      responses:
        '200': { description: OK, content: { application/json: { schema: { $ref: '#/components/schemas/Runs' } } } }
        default: { $ref: '#/components/responses/Problem' }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }

  parameters:
    type: { name: type, in: query, required: true, schema: { type: string } }
    optionalType: { name: type, in: query, description: 'Default: all types.', schema: { type: string } }
    optionalGroup: { name: group, in: query, schema: { $ref: '#/components/schemas/GroupName' } }
    id: { name: id, in: query, required: true, schema: { type: string } }
    diedFrom: { name: from, in: query, description: Only tasks that died at or after this time., schema: { type: string, format: date-time } }
    diedBefore: { name: before, in: query, description: Only tasks that died before this time., schema: { type: string, format: date-time } }
    cursor: { name: cursor, in: query, description: The value of next on the page before., schema: { type: string } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 50 } }
    language: { name: language, in: query, description: en or zh., schema: { type: string, default: en } }

  responses:
    Problem:
      description: >-
        400 bad input, 401 no credentials, 403 read-only, no CSRF token or not this client's, 404 not found, 409 a stored layout that this
        release cannot use or a condition that does not hold, 413 too large, 415 not JSON, 429 too many wrong tokens from
        this address, 503 Redis refused or did not answer.
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }

  schemas:
    TypeRequest:
      type: object
      required: [type]
      properties:
        type: { type: string }
    LimitsRequest:
      type: object
      description: A limit that is left out is lifted. Give rate and ratePeriodMillis together.
      required: [type]
      properties:
        type: { type: string }
        rate: { type: integer, minimum: 1 }
        ratePeriodMillis: { type: integer, format: int64, minimum: 1 }
        concurrency: { type: integer, minimum: 1 }
    ScheduleTaskRequest:
      type: object
      description: Give one of the three payloads, and at most one of at and afterMillis. With neither it is due now.
      required: [type]
      properties:
        type: { type: string }
        id: { type: string, description: "Generated if left out. With an id, the call is safe to repeat." }
        payload: { description: "Any JSON but null, stored exactly as it is written." }
        payloadText: { type: string, description: "Stored as UTF-8, for the text codec." }
        payloadBase64: { type: string, format: byte }
        at: { type: string, format: date-time }
        afterMillis: { type: integer, format: int64, minimum: 0 }
        expiresAt: { type: string, format: date-time }
        replacing: { type: boolean }
        group: { $ref: '#/components/schemas/GroupName' }
        priority: { type: integer, minimum: 0, maximum: 9 }
        quietMillis: { type: integer, format: int64, minimum: 1, description: "Debounces: the task is due this long after the latest call. Needs id and longestWaitMillis, and rules out at and afterMillis." }
        longestWaitMillis: { type: integer, format: int64, minimum: 1, description: A debounced task is due at most this long after the first call. }
        headers: { type: object, additionalProperties: { type: string } }
    ScheduleTasksRequest:
      type: object
      required: [type, tasks]
      properties:
        type: { type: string }
        tasks: { type: array, maxItems: 1000, items: { $ref: '#/components/schemas/NewTask' } }
    NewTask:
      type: object
      description: The fields of ScheduleTaskRequest, without the type.
      properties:
        id: { type: string }
        payload: {}
        payloadText: { type: string }
        payloadBase64: { type: string, format: byte }
        at: { type: string, format: date-time }
        afterMillis: { type: integer, format: int64, minimum: 0 }
        expiresAt: { type: string, format: date-time }
        replacing: { type: boolean }
        group: { $ref: '#/components/schemas/GroupName' }
        priority: { type: integer, minimum: 0, maximum: 9 }
        quietMillis: { type: integer, format: int64, minimum: 1 }
        longestWaitMillis: { type: integer, format: int64, minimum: 1 }
        headers: { type: object, additionalProperties: { type: string } }
    TaskRequest:
      type: object
      required: [type, id]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        id: { type: string }
        version: { $ref: '#/components/schemas/SeenVersion' }
    CancelRequest:
      type: object
      description: With a version, a run's successor stays.
      required: [type, id]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        id: { type: string }
        version: { $ref: '#/components/schemas/SeenVersion' }
        onlyWhileWaiting: { type: boolean, default: false, description: 'A running task is left alone, with 409.' }
    SeenVersion: { type: string, description: 'The version of the task that is meant. If another task has its id now, the answer is 409.' }
    RescheduleRequest:
      type: object
      description: Give at or afterMillis.
      required: [type, id]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        id: { type: string }
        version: { $ref: '#/components/schemas/SeenVersion' }
        at: { type: string, format: date-time }
        afterMillis: { type: integer, format: int64, minimum: 0 }
    KeysRequest:
      type: object
      required: [type, keys]
      properties:
        type: { type: string }
        keys: { type: array, items: { type: string }, minItems: 1, maxItems: 200, description: Values of deadKey. }
    ScheduleRequest:
      type: object
      required: [type, name]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        name: { type: string }
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string, description: The cause. }
        reason: { type: string, description: "Names a common cause, so that a client can say it in its own words." }
        values: { type: object, additionalProperties: true, description: What the reason is about. }
        outcomeUnknown: { type: boolean, description: "With 503: true if a write may have happened." }
    Session:
      type: object
      required: [namespace, readOnly, payloadsHidden, canSignOut, csrfToken]
      properties:
        namespace: { type: string }
        readOnly: { type: boolean }
        payloadsHidden: { type: boolean }
        canSignOut: { type: boolean }
        csrfToken: { type: string, description: A browser sends it in the header X-Duetime-CSRF. }
        hostCsrf: { $ref: '#/components/schemas/HostCsrf' }
    HostCsrf:
      type: object
      description: The token of the host application's own CSRF protection.
      required: [header, parameter, token]
      properties:
        header: { type: string }
        parameter: { type: string }
        token: { type: string }
    Types:
      type: object
      required: [now, workers, items, unreadable]
      properties:
        now: { type: string, format: date-time, description: Redis's time. }
        workers: { type: integer }
        items: { type: array, items: { $ref: '#/components/schemas/Type' } }
        unreadable: { type: array, items: { type: string }, description: Types that cannot be read now. Every call over all types leaves them out. }
    Type:
      type: object
      required: [name, readAt, partitions, paused, waiting, due, running, completed, dead, schedules, workers, slots, stuck, limits, totals, trend]
      properties:
        name: { type: string }
        readAt: { type: string, format: date-time }
        partitions: { type: integer }
        paused: { type: boolean }
        waiting: { type: integer, format: int64, description: The due ones included. }
        due: { type: integer, format: int64 }
        running: { type: integer, format: int64 }
        completed: { type: integer, format: int64, description: Those that are kept. }
        dead: { type: integer, format: int64 }
        schedules: { type: integer, format: int64 }
        nextDueAt: { type: string, format: date-time, description: When a task may next start. One that its group holds back does not make it past. }
        nextOccurrenceAt: { type: string, format: date-time }
        workers: { type: integer }
        slots: { type: integer, format: int64 }
        stuck: { type: integer, format: int64 }
        limits: { $ref: '#/components/schemas/Limits' }
        groups: { $ref: '#/components/schemas/GroupCounts' }
        dueByPriority:
          type: object
          description: The due tasks of each priority from 1 to 9. Only for a type with priorities and without groups.
          additionalProperties: { type: integer, format: int64 }
        deadHandler: { $ref: '#/components/schemas/DeadHandler' }
        relay: { $ref: '#/components/schemas/Relay' }
        latestRuns: { $ref: '#/components/schemas/LatestRuns' }
        totals: { $ref: '#/components/schemas/Totals' }
        trend: { type: array, items: { type: number }, description: Completions per second in the latest samples. }
    DeadHandler:
      type: object
      description: What has become of the deaths since a dead handler was first registered.
      required: [told, givenUp, missed, pending]
      properties:
        told: { type: integer, format: int64 }
        givenUp: { type: integer, format: int64 }
        missed: { type: integer, format: int64 }
        pending: { type: integer, format: int64 }
        nextRetryAt: { type: string, format: date-time }
    Relay:
      type: object
      description: The messages that the type's tasks have left for other partitions, such as their follow-ups.
      required: [waiting]
      properties:
        waiting: { type: integer, format: int64, description: Not yet known to have arrived. }
        oldestPostedAt: { type: string, format: date-time }
    LatestRuns:
      type: object
      description: >-
        The last run of each of the latest 20 tasks, or for a busy type all runs since this route last looked. Left out
        if none of them failed.
      required: [runs, failed]
      properties:
        runs: { type: integer, format: int64 }
        failed: { type: integer, format: int64 }
    Limits:
      type: object
      required: [overridden]
      properties:
        rate: { type: integer }
        ratePeriodMillis: { type: integer, format: int64 }
        concurrency: { type: integer }
        overridden: { type: boolean }
    Totals:
      type: object
      description: Since the type was first used.
      required: [scheduled, started, completed, retried, cancelled, died, lostLeases, discarded, skippedOccurrences]
      properties:
        scheduled: { type: integer, format: int64 }
        started: { type: integer, format: int64 }
        completed: { type: integer, format: int64 }
        retried: { type: integer, format: int64 }
        cancelled: { type: integer, format: int64 }
        died: { type: integer, format: int64 }
        lostLeases: { type: integer, format: int64 }
        discarded: { type: integer, format: int64 }
        skippedOccurrences: { type: integer, format: int64 }
        followUpClashes: { type: integer, format: int64, description: Follow-ups dropped because their id was in use. Left out if it is 0. }
    History:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Sample' } }
    Sample:
      type: object
      description: The first one, and the first after an outage, holds only its time.
      required: [time]
      properties:
        time: { type: string, format: date-time }
        completedPerSecond: { type: number }
        failedPerSecond: { type: number }
        meanLatenessMillis: { type: number }
        waiting: { type: integer, format: int64 }
        due: { type: integer, format: int64 }
    Forecast:
      type: object
      required: [from, stepMillis, counts, schedules]
      properties:
        from: { type: string, format: date-time }
        stepMillis: { type: integer, format: int64 }
        counts: { type: array, items: { type: integer, format: int64 } }
        schedules: { type: array, items: { type: integer, format: int64 }, description: 'The active schedules, each at its next time only.' }
    TaskState: { type: string, enum: [waiting, running, completed, dead] }
    Tasks:
      type: object
      description: Payloads are cut short, and errors after their first line.
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Task' } }
        next: { type: string }
    Task:
      type: object
      required: [type, id, state, dueAt, attempts, lostWorkers, cancelled, headers, payload]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        priority: { type: integer, description: Left out if it is 0. }
        state: { $ref: '#/components/schemas/TaskState' }
        blockedBy: { $ref: '#/components/schemas/GroupBlock' }
        dueAt: { type: string, format: date-time }
        nextRunAt: { type: string, format: date-time }
        startedAt: { type: string, format: date-time }
        endedAt: { type: string, format: date-time }
        expiresAt: { type: string, format: date-time }
        successorDueAt: { type: string, format: date-time }
        leaseEndsAt: { type: string, format: date-time, description: 'If that has passed, its worker is lost.' }
        version: { type: string, description: Differs for each task that has had this id. }
        batch: { type: string, description: The batch of which it is a member or a final step. }
        attempts: { type: integer }
        lostWorkers: { type: integer }
        cancelled: { type: boolean }
        worker: { type: string }
        schedule: { type: string }
        deadReason: { type: string, enum: [failed, gave_up, worker_lost, expired, unreadable] }
        deadKey: { type: string }
        error: { type: string }
        headers: { type: object, additionalProperties: { type: string } }
        payload: { $ref: '#/components/schemas/Payload' }
    Payload:
      type: object
      description: The stored bytes, as text if they are UTF-8 and else as Base64. Neither if payloads are hidden.
      required: [bytes, cut]
      properties:
        bytes: { type: integer }
        text: { type: string }
        base64: { type: string }
        cut: { type: boolean }
    Scheduled:
      type: object
      required: [id, outcome]
      properties:
        id: { type: string }
        outcome: { type: string, enum: [created, exists, replaced, successor_set, successor_replaced] }
    ScheduledTasks:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Scheduled' } }
    Moved:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, enum: [moved, successor_moved, running] }
    Cancelled:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, enum: [cancelled, run_cancelled, both_cancelled] }
    GroupName: { type: string, description: Only for a type that has groups. }
    GroupBlock: { type: string, enum: [paused, paused_by_death, earlier_task, concurrency_limit, rate_limit] }
    GroupRequest:
      type: object
      required: [type, group]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
    CancelGroupRequest:
      type: object
      required: [type, group]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        atMost: { type: integer, format: int64, minimum: 0, description: 'If the group has more tasks than this, the answer is 409.' }
    PauseGroupRequest:
      type: object
      description: Give at most one of until and forMillis. With neither the pause lasts until it is resumed.
      required: [type, group]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        until: { type: string, format: date-time }
        forMillis: { type: integer, format: int64, minimum: 1 }
    GroupLimitsRequest:
      type: object
      description: A limit that is left out is lifted. Give rate and ratePeriodMillis together.
      required: [type, group]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        rate: { type: integer, minimum: 1 }
        ratePeriodMillis: { type: integer, format: int64, minimum: 1 }
        concurrency: { type: integer, minimum: 1 }
    GroupCounts:
      type: object
      required: [order, count, paused, pausedByDeath]
      properties:
        order: { type: string, enum: [fair, ordered] }
        count: { type: integer, format: int64 }
        paused: { type: integer, format: int64, description: Without those that a death has paused. }
        pausedByDeath: { type: integer, format: int64 }
    Groups:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Group' } }
        next: { type: string }
    Group:
      type: object
      required: [type, name, waiting, due, running, paused, limits]
      properties:
        type: { type: string }
        name: { type: string }
        waiting: { type: integer, format: int64, description: The due ones included. }
        due: { type: integer, format: int64 }
        running: { type: integer, format: int64 }
        nextStartAt: { type: string, format: date-time }
        blockedBy: { $ref: '#/components/schemas/GroupBlock' }
        paused: { type: boolean }
        pausedUntil: { type: string, format: date-time }
        pausedByDeathOf: { type: string, description: The id of the dead task within this group. }
        limits: { $ref: '#/components/schemas/Limits' }
    KeyOutcomes:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/KeyOutcome' } }
    KeyOutcome:
      type: object
      required: [key, outcome]
      properties:
        key: { type: string }
        outcome: { type: string, enum: [replayed, deleted, exists, not_found] }
        id: { type: string, description: The id of the task that had the key. }
        group: { $ref: '#/components/schemas/GroupName' }
    FoundId:
      type: object
      required: [items, searched, unreadable]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/IdMatch' } }
        searched: { type: array, items: { $ref: '#/components/schemas/Reach' } }
        unreadable: { type: array, items: { type: string }, description: Types that could not be searched. }
    IdMatch:
      type: object
      required: [type, id, deaths]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        task: { $ref: '#/components/schemas/Task' }
        lastEvent: { $ref: '#/components/schemas/TaskEvent' }
        deaths: { type: array, items: { $ref: '#/components/schemas/Death' } }
        lastRun: { $ref: '#/components/schemas/Run' }
    Reach:
      type: object
      required: [type, groupsLeftOut, deadLeftOut]
      properties:
        type: { type: string }
        historyMillis: { type: integer, format: int64, description: For how long the type keeps history. Left out if it keeps none. }
        historyDroppedUntil: { type: string, format: date-time, description: An id whose last event was no later than this may be gone. }
        groupsLeftOut: { type: boolean, description: A task in a group may be missed unless the request names the group. }
        deadLeftOut: { type: boolean, description: 'The type has over 10,000 dead tasks.' }
    TaskHistory:
      type: object
      required: [type, id, kept, unfinished, gaps, events]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        kept: { type: boolean, description: Whether the type keeps history. }
        unfinished: { type: boolean, description: Whether the id is waiting or running now. }
        gaps: { type: array, description: Empty if this is the whole story., items: { type: string, enum: [start_missing, events_dropped, end_missing, older_history_dropped] } }
        droppedUntil: { type: string, format: date-time }
        events: { type: array, items: { $ref: '#/components/schemas/TaskEvent' } }
    TaskEvent:
      type: object
      required: [kind, at, droppedBefore]
      properties:
        kind: { type: string, enum: [scheduled, replaced, moved, successor_set, successor_cancelled, cancel_requested, running, completed, retried, snoozed, released, worker_lost, cancelled, dead, replayed, deleted, id_taken] }
        at: { type: string, format: date-time }
        actor: { type: string }
        dueAt: { type: string, format: date-time }
        error: { type: string }
        deadReason: { $ref: '#/components/schemas/Task/properties/deadReason' }
        run: { $ref: '#/components/schemas/Attempt' }
        droppedBefore: { type: integer, format: int64, description: How many events a cap has removed just before this one. }
    Attempt:
      type: object
      required: [attempt, worker, startedAt, logLines, log, cuts]
      properties:
        attempt: { type: integer }
        worker: { type: string }
        startedAt: { type: string, format: date-time }
        runTimeMillis: { type: number }
        result: { $ref: '#/components/schemas/Payload' }
        logLines: { type: integer }
        log: { type: array, description: 'Empty in a search, in a list, and where payloads are hidden.', items: { $ref: '#/components/schemas/LogLine' } }
        progress: { $ref: '#/components/schemas/Progress' }
        cuts: { type: array, items: { type: string, enum: [result_too_large, result_unwritable, log_shortened, redis_full] } }
    LogLine:
      type: object
      required: [at, text, droppedBefore]
      properties:
        at: { type: string, format: date-time }
        text: { type: string }
        droppedBefore: { type: integer, format: int64 }
    Progress:
      type: object
      required: [done, total]
      properties:
        done: { type: integer, format: int64 }
        total: { type: integer, format: int64 }
    EraseRequest:
      type: object
      required: [type, id]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
    Erased:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, enum: [erased, unchanged] }
    Occurrences:
      type: object
      required: [kept, items]
      properties:
        kept: { type: boolean, description: Whether the type keeps history. Without it there are no items. }
        items: { type: array, items: { $ref: '#/components/schemas/Occurrence' } }
    Occurrence:
      type: object
      required: [type, id]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        latest: { $ref: '#/components/schemas/TaskEvent' }
    DeadKeys:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { type: string } }
        next: { type: string }
    DeadKinds:
      type: object
      required: [items, kinds, counted, complete]
      properties:
        items: { type: array, description: The 200 commonest kinds., items: { $ref: '#/components/schemas/DeadKind' } }
        kinds: { type: integer }
        counted: { type: integer }
        complete: { type: boolean, description: False if the span may hold earlier deaths than those counted. }
    DeadKind:
      type: object
      required: [id, pattern, count, firstAt, latest]
      properties:
        id: { type: string }
        pattern: { type: string, description: 'The first line of the error and its last cause, with # for each id and number.' }
        count: { type: integer }
        firstAt: { type: string, format: date-time }
        latest: { $ref: '#/components/schemas/Death' }
    Death:
      type: object
      required: [type, id, deadKey, deadReason, endedAt, error]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        deadKey: { type: string }
        deadReason: { $ref: '#/components/schemas/Task/properties/deadReason' }
        endedAt: { type: string, format: date-time }
        error: { type: string, description: Its first line and its last cause. }
    Audit:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/AuditEntry' } }
        next: { type: string }
    AuditEntry:
      type: object
      required: [number, time, actor, action, details, ids]
      properties:
        number: { type: integer, format: int64 }
        time: { type: string, format: date-time }
        actor: { type: string }
        action: { type: string, description: 'The route, such as dead/delete.' }
        details:
          type: object
          description: The request's fields without payloads and headers, counts, and the outcome. That is the route's own, or done, refused, or failed (it may have happened in part).
          additionalProperties: { type: string }
        ids: { type: array, items: { type: string }, description: Ids of tasks or names of schedules and calendars. A replay or delete that was refused or failed has dead keys. }
    Count:
      type: object
      required: [count]
      properties:
        count: { type: integer, format: int64 }
    Schedules:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Schedule' } }
        next: { type: string }
    FoundSchedules:
      type: object
      required: [items, offset, matches, searched, complete]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Schedule' } }
        offset: { type: integer }
        matches: { type: integer }
        searched: { type: integer }
        complete: { type: boolean, description: False if some schedules were not searched. }
    SchedulePreview:
      type: object
      required: [recurrence, nextTimes]
      properties:
        recurrence: { $ref: '#/components/schemas/Recurrence' }
        nextTimes: { type: array, items: { type: string, format: date-time } }
    PutScheduleRequest:
      type: object
      description: Give one of cron, everyMillis and fixedDelayMillis. Without a payload, a stored schedule keeps its own. Any other field that is left out goes back to its default.
      required: [type, name]
      properties:
        type: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        name: { type: string }
        cron: { type: string, description: 'Needs zone.' }
        zone: { type: string, description: 'Such as Asia/Tokyo. For cron, and for a fixed rate on a calendar.' }
        everyMillis: { type: integer, format: int64, minimum: 10 }
        fixedDelayMillis: { type: integer, format: int64, minimum: 10 }
        startingAt: { type: string, format: date-time }
        endingAt: { type: string, format: date-time }
        spreadMillis: { type: integer, format: int64, minimum: 0 }
        missed: { type: string, enum: [run_once, skip, catch_up], default: run_once }
        catchUpCap: { type: integer, minimum: 1, maximum: 1000, description: 'Needed with catch_up.' }
        overlap: { type: string, enum: [skip, queue_one, allow], default: skip }
        calendar: { type: string, description: 'Fires only on its workdays. Raises the type to format 2.' }
        onDayOff: { type: string, enum: [skip, next_workday, previous_workday] }
        payload: { description: "Any JSON but null, stored exactly as it is written." }
        payloadText: { type: string, description: "Stored as UTF-8, for the text codec." }
        payloadBase64: { type: string, format: byte }
        priority: { type: integer, minimum: 0, maximum: 9, default: 0 }
        onlyIfNew: { type: boolean, default: false, description: Answers 409 if the name is taken. Two such calls at the same moment may both pass. }
    SchedulePut:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, enum: [created, updated, unchanged] }
    Schedule:
      type: object
      required: [type, name, state, nextTimes, declared, occurrences, skipped, payload]
      properties:
        type: { type: string }
        name: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        priority: { type: integer, description: Left out if it is 0. }
        shards: { type: integer, description: The tasks per occurrence. Left out if it is 1. }
        finalStepType: { type: string }
        state: { type: string, enum: [active, paused, ended, orphaned, unreadable] }
        heldBy: { type: string, enum: [type_paused, no_worker, clock_went_back], description: 'Why it does not fire even while its own state is active. /api/schedules leaves it out.' }
        recurrence: { $ref: '#/components/schemas/Recurrence' }
        nextTimes: { type: array, items: { type: string, format: date-time } }
        declared: { type: boolean }
        unfinishedId: { type: string }
        occurrences: { type: integer, format: int64 }
        skipped: { type: integer, format: int64 }
        lastOutcome: { $ref: '#/components/schemas/RunOutcome' }
        lastEndedAt: { type: string, format: date-time }
        calendarState: { type: string, enum: [in_force, missing, run_out, no_next_time] }
        warnings: { type: array, description: 'About its calendar, in English.', items: { type: string } }
        payload: { $ref: '#/components/schemas/Payload' }
    Recurrence:
      type: object
      required: [kind, spreadMillis, missed, overlap]
      properties:
        kind: { type: string, enum: [cron, every, fixed_delay] }
        cron: { type: string }
        zone: { type: string }
        description: { type: string, description: The cron expression in words. }
        periodMillis: { type: integer, format: int64 }
        spreadMillis: { type: integer, format: int64 }
        missed: { type: string, enum: [run_once, skip, catch_up] }
        catchUpCap: { type: integer }
        overlap: { type: string, enum: [skip, queue_one, allow] }
        startingAt: { type: string, format: date-time }
        endingAt: { type: string, format: date-time }
        calendar: { type: string, description: The work calendar on whose workdays it fires. }
        onDayOff: { type: string, enum: [skip, next_workday, previous_workday] }
    Week:
      type: array
      items: { type: string, enum: [monday, tuesday, wednesday, thursday, friday, saturday, sunday] }
    CalendarRequest:
      type: object
      required: [name]
      properties:
        name: { type: string }
    PutCalendarRequest:
      type: object
      description: The dates of the file and of the two lists are added up. The week defaults to Monday to Friday.
      required: [name]
      properties:
        name: { type: string }
        week: { $ref: '#/components/schemas/Week' }
        holidays: { type: string, description: 'Dates and ranges, such as 2030-01-01, 2030-10-01..2030-10-07.' }
        workdays: { type: string, description: 'Make-up workdays, written like holidays.' }
        fileBase64: { type: string, format: byte, description: An iCalendar file or a list. }
        coversUntil: { type: string, format: date, description: 'Default: the end of the last listed year.' }
    CalendarPut:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, enum: [created, updated, unchanged] }
    Calendars:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Calendar' } }
    Calendar:
      type: object
      required: [name, state, declared, week, uses]
      properties:
        name: { type: string }
        state:
          type: string
          description: It is running out in its last 30 days.
          enum: [in_force, running_out, run_out, missing, unreadable]
        declared: { type: boolean }
        changedAt: { type: string, format: date-time }
        week: { $ref: '#/components/schemas/Week' }
        coversUntil: { type: string, format: date }
        holidays: { type: array, items: { type: string, format: date } }
        workdays: { type: array, items: { type: string, format: date } }
        uses: { type: array, items: { $ref: '#/components/schemas/CalendarUse' } }
    CalendarUse:
      type: object
      required: [type, schedules]
      properties:
        type: { type: string }
        schedules: { type: integer, format: int64 }
    Triggered:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, enum: [created, queued] }
    Removed:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, enum: [removed] }
    SubmitBatchRequest:
      type: object
      description: No member or final step may be replacing or debounced.
      required: [id, members]
      properties:
        id: { type: string }
        members: { type: array, maxItems: 10000, items: { $ref: '#/components/schemas/ScheduleTaskRequest' } }
        then: { $ref: '#/components/schemas/ScheduleTaskRequest', description: Follows once all members have completed. }
        orElse: { $ref: '#/components/schemas/ScheduleTaskRequest', description: 'Follows once all have ended, if some died or were cancelled.' }
        thenAfterReplays: { type: boolean, description: Lets then follow even so if replays complete all dead members. }
        keepForMillis: { type: integer, format: int64, minimum: 60000, description: 'How long it is kept after its end. Default: 7 days.' }
    SubmittedBatch:
      type: object
      required: [id, alreadySubmitted, added, repeated, idsTaken, someTakenIds]
      properties:
        id: { type: string }
        alreadySubmitted: { type: boolean, description: An earlier call had sealed it. }
        added: { type: integer, format: int64 }
        repeated: { type: integer, format: int64, description: Those that were members already. }
        idsTaken: { type: integer, format: int64, description: Those whose id another task holds. They count as cancelled. }
        someTakenIds: { type: array, items: { type: string } }
    BatchRequest:
      type: object
      required: [id]
      properties:
        id: { type: string }
    Batches:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Batch' } }
        next: { type: string }
    Batch:
      type: object
      required: [id, state, counts, byType, countsAreCurrent, waitsForTypes, awaitsReplays, createdAt]
      properties:
        id: { type: string }
        state: { type: string, enum: [open, running, cancelling, completed, failed, cancelled] }
        counts: { $ref: '#/components/schemas/BatchCounts' }
        byType: { type: object, additionalProperties: { $ref: '#/components/schemas/BatchCounts' } }
        countsAreCurrent: { type: boolean, description: False if a partition did not answer. Its counts are then the last known. }
        waitsForTypes: { type: array, items: { type: string }, description: The types with unfinished members or an unfinished final step. }
        awaitsReplays: { type: boolean, description: 'It has failed, and still completes if replays complete its dead members.' }
        createdAt: { type: string, format: date-time }
        sealedAt: { type: string, format: date-time, description: When a submit got through all members. }
        deadline: { type: string, format: date-time, description: By when it must be sealed. }
        endedAt: { type: string, format: date-time }
        keptUntil: { type: string, format: date-time }
        then: { $ref: '#/components/schemas/FinalStep' }
        orElse: { $ref: '#/components/schemas/FinalStep' }
    BatchCounts:
      type: object
      required: [total, completed, dead, cancelled, unfinished]
      properties:
        total: { type: integer, format: int64 }
        completed: { type: integer, format: int64 }
        dead: { type: integer, format: int64 }
        cancelled: { type: integer, format: int64 }
        unfinished: { type: integer, format: int64 }
    FinalStep:
      type: object
      required: [type, id, state]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        state: { type: string, enum: [pending, unfinished, ended, id_taken, unused] }
    Workers:
      type: object
      required: [items, lost]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Worker' }, description: The live ones. }
        lost: { type: array, items: { $ref: '#/components/schemas/Worker' }, description: Up to 200 that fell silent in the last hour without stopping. }
    Holdings:
      type: object
      description: The worker is left out if it is neither live nor lost lately.
      required: [tasks, complete]
      properties:
        worker: { $ref: '#/components/schemas/Worker' }
        tasks: { type: array, items: { $ref: '#/components/schemas/Task' } }
        complete: { type: boolean, description: 'False if a type cannot be read, or has more running tasks than one page of up to 500.' }
    Worker:
      type: object
      description: A worker of release 0.1.0 reports no host, process id, version or stuck runs.
      required: [id, lost, startedAt, seenAt, types, stuckRuns]
      properties:
        id: { type: string }
        lost: { type: boolean }
        host: { type: string }
        processId: { type: integer, format: int64 }
        version: { type: string, description: Of Duetime. }
        startedAt: { type: string, format: date-time }
        seenAt: { type: string, format: date-time }
        types: { type: array, items: { $ref: '#/components/schemas/Slots' } }
        stuckRuns: { type: array, items: { $ref: '#/components/schemas/StuckRun' }, maxItems: 10 }
    StuckRun:
      type: object
      required: [type, id, runTimeMillis, stack]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        runTimeMillis: { type: integer, format: int64 }
        stack: { type: array, items: { type: string }, description: The top frames of the handler's thread. }
    Slots:
      type: object
      required: [type, slots, running, stuck]
      properties:
        type: { type: string }
        slots: { type: integer }
        running: { type: integer }
        stuck: { type: integer }
    RunOutcome: { type: string, enum: [completed, retried, snoozed, dead, cancelled, released, lost] }
    Runs:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Run' } }
    Run:
      type: object
      required: [type, id, attempt, outcome, startedAt, endedAt, latenessMillis, runTimeMillis, worker]
      properties:
        type: { type: string }
        id: { type: string }
        group: { $ref: '#/components/schemas/GroupName' }
        attempt: { type: integer }
        outcome: { $ref: '#/components/schemas/RunOutcome' }
        startedAt: { type: string, format: date-time }
        endedAt: { type: string, format: date-time }
        latenessMillis: { type: number }
        runTimeMillis: { type: number }
        worker: { type: string }
