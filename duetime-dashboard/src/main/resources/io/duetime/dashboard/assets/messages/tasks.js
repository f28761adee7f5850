export default {
  'tasks.waiting': {
    en: 'Tasks that wait for their time, a retry or a free slot, earliest first.',
    zh: '等待到期、重试或空闲槽位的任务，最早的在前。',
  },
  'tasks.running': {
    en: 'Tasks that a worker has claimed. One whose lease has expired waits for a live worker to take it over.',
    zh: '已被工作节点领取的任务。租约已过期的任务会等待在线节点接手。',
  },
  'tasks.completed': {
    en: 'Completed tasks that their type keeps, latest first.',
    zh: '按类型配置保留的已完成任务，最新的在前。',
  },
  'payload.hidden': { en: 'This dashboard hides payloads.', zh: '此控制台已隐藏载荷。' },
  'payload.none': { en: 'No payload is stored.', zh: '未存储载荷。' },
  'payload.binary': { en: '{size}, shown as Base64', zh: '{size}，以 Base64 显示' },
  'runs.title': { en: 'Recent runs', zh: '最近运行' },
  'runs.hint': { en: 'The latest 100 runs, as they ended.', zh: '最近结束的 100 次运行。' },

  'empty.waiting': { en: 'No waiting tasks', zh: '没有等待中的任务' },
  'emptyHint.waiting': { en: 'Scheduled tasks wait here until they run.', zh: '已提交的任务在运行前会显示在这里。' },
  'empty.running': { en: 'Nothing is running', zh: '没有运行中的任务' },
  'emptyHint.running': { en: 'Short runs are easier to catch under Runs.', zh: '耗时很短的任务请到“运行记录”查看。' },
  'empty.completed': { en: 'No completed tasks are kept', zh: '没有保留的已完成任务' },
  'emptyHint.completed': {
    en: 'A type keeps them only if it sets keepCompleted. The latest are under Runs.',
    zh: '只有设置了 keepCompleted 的类型才会保留。最近的结果请到“运行记录”查看。',
  },
  'empty.runs': { en: 'No runs yet', zh: '还没有运行记录' },
  'emptyHint.runs': { en: 'Runs appear here as they end.', zh: '运行结束后会显示在这里。' },
  'action.runNow': { en: 'Run now', zh: '立即运行' },
  'action.reschedule': { en: 'Reschedule', zh: '改期' },
  'action.cancel': { en: 'Cancel task', zh: '取消任务' },
  'reschedule.at': { en: 'New time ({zone})', zh: '新的时间（{zone}）' },
  'cancel.title': { en: 'Cancel this task?', zh: '取消这个任务？' },
  'cancel.waiting': { en: 'It will not run. This cannot be undone.', zh: '它将不再运行，且无法撤销。' },
  'cancel.running': { en: 'Its handler is interrupted, and it is not retried.', zh: '处理器会被中断，且不再重试。' },

  'done.dueNow': { en: 'The task is due now.', zh: '任务已立即到期。' },
  'done.moved': { en: 'The task is rescheduled.', zh: '任务已改期。' },
  'done.successor_moved': { en: 'The task that follows this run is rescheduled.', zh: '后继任务已改期。' },
  'done.running': { en: 'The task is running already, so nothing changed.', zh: '任务已在运行，未做更改。' },
  'done.cancelled': { en: 'The task is cancelled.', zh: '任务已取消。' },
  'done.run_cancelled': { en: 'The run is cancelled.', zh: '本次运行已取消。' },

  'tasks.leaseExpired': { en: 'Lease expired', zh: '租约已过期' },
  'reschedule.past': {
    en: 'That time has passed, so the task will run at once. Confirm again if you mean that.',
    zh: '该时间已经过去，任务会立即运行。如确有此意，请再次确认。',
  },
  'reschedule.expires': {
    en: 'The task expires before that, at {time}, so it will go to the dead without running. Confirm again if you mean that.',
    zh: '任务会在此之前（{time}）过期，不运行便进入死信。如确有此意，请再次确认。',
  },
  'cancel.keepsSuccessor': {
    en: 'Its handler is interrupted, and it is not retried. The task that follows this run stays.',
    zh: '处理器会被中断，且不再重试。它的后继任务会保留。',
  },
  'cancel.successor': {
    en: 'The task that follows this run will not run. This cannot be undone.',
    zh: '它的后继任务将不再运行，且无法撤销。',
  },
  'done.willExpire': { en: 'The task is rescheduled, and will expire before it runs.', zh: '任务已改期，但会在运行前过期。' },
  'refusal.other_version': {
    en: 'Another task has taken this id since the page showed it. Nothing changed.',
    zh: '页面显示之后，此 ID 已被另一个任务占用，未做更改。',
  },
  'refusal.has_started': { en: 'The task has started meanwhile. Nothing changed.', zh: '任务已经开始运行，未做更改。' },
};
