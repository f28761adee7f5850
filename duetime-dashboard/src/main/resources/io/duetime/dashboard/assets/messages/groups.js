export default {
  'nav.groups': { en: 'Groups', zh: '分组' },
  'column.group': { en: 'Group', zh: '分组' },
  'column.blockedBy': { en: 'Held back', zh: '受阻原因' },

  'block.paused': { en: 'Paused', zh: '已暂停' },
  'block.paused_by_death': { en: 'Paused by a death', zh: '因死信暂停' },
  'block.earlier_task': { en: 'Waits for an earlier task', zh: '等待前序任务' },
  'block.concurrency_limit': { en: 'At its concurrency limit', zh: '已达并发上限' },
  'block.rate_limit': { en: 'At its rate limit', zh: '已达速率限制' },
  'order.fair': { en: 'Fair', zh: '公平轮流' },
  'order.ordered': { en: 'Ordered', zh: '严格有序' },
  'groupsHint.fair': { en: 'They take turns. The paused ones are listed first.', zh: '各分组轮流运行。已暂停的排在最前。' },
  'groupsHint.ordered': {
    en: 'Each runs one task at a time, in order. The paused ones are listed first.',
    zh: '每个分组按顺序逐个运行任务。已暂停的排在最前。',
  },

  'group.open': { en: 'Open a group by its name', zh: '按名称打开分组' },
  'group.within': { en: '{name} in group {group}', zh: '分组 {group} 中的 {name}' },
  'group.order': { en: 'Kind', zh: '方式' },
  'group.inUse': { en: 'In use', zh: '使用中' },
  'group.active': { en: 'Active', zh: '正常' },
  'group.empty': { en: 'Empty', zh: '无任务' },
  'group.ends': { en: 'ends {time}', zh: '{time}结束' },
  'group.ownLimits': { en: 'own limits', zh: '单独限制' },
  'group.nextStart': { en: 'Next start', zh: '下次启动' },
  'group.pausedUntil': { en: 'Paused until', zh: '暂停至' },
  'group.limits': { en: 'Limits', zh: '限制' },
  'group.tasks': { en: 'Waiting tasks, in order', zh: '等待中的任务（按运行顺序）' },
  'group.deathTitle': { en: 'A task has died, and the group waits for you', zh: '有任务成为死信，该分组等待处理' },
  'group.deathHint': {
    en: 'Replay it to keep the order, or resume to go on without it:',
    zh: '重放它可保持顺序，恢复分组则会跳过它：',
  },
  'group.skipTitle': { en: 'Go on without the dead task?', zh: '跳过死信任务并继续？' },
  'group.skipHint': {
    en: 'The tasks behind it run now. To keep the order, replay it instead.',
    zh: '排在它后面的任务将立即运行。如需保持顺序，请改为重放它。',
  },
  'group.pauseTitle': { en: 'Pause this group?', zh: '暂停这个分组？' },
  'group.pauseHint': {
    en: 'No worker starts its tasks meanwhile. Runs under way go on, and tasks can still be scheduled.',
    zh: '暂停期间不会启动它的任务。运行中的任务不受影响，仍可提交新任务。',
  },
  'group.pauseUntil': {
    en: 'Until ({zone}), or leave empty to resume it yourself',
    zh: '暂停至（{zone}），留空则需手动恢复',
  },
  'group.endIsPast': { en: 'That time has passed.', zh: '该时间已经过去。' },
  'group.cancelTitle': { en: 'Cancel all tasks of this group ({n})?', zh: '取消该分组的全部任务（{n}）？' },
  'group.cancelHint': {
    en: 'Waiting tasks will not run, and running ones are interrupted. Its schedules stay. This cannot be undone.',
    zh: '等待中的任务不再运行，运行中的任务将被中断，定时计划保留。此操作无法撤销。',
  },
  'group.cancelled': { en: 'Cancelled: {n}', zh: '已取消：{n}' },
  'action.cancelAll': { en: 'Cancel all', zh: '全部取消' },
  'empty.groups': { en: 'No group is in use', zh: '没有使用中的分组' },
  'emptyHint.groups': {
    en: 'A group is listed while it has tasks, a pause or limits of its own.',
    zh: '分组在有任务、被暂停或设有单独限制时才会列出。',
  },

  'refusal.more_tasks': {
    en: 'The group has grown to {now} tasks since this dialog counted them. Nothing was cancelled.',
    zh: '对话框统计之后，该分组已增至 {now} 个任务，未取消任何任务。',
  },

  'groupIdle.paused': { en: 'Type paused', zh: '类型已暂停' },
  'groupIdle.noWorker': { en: 'No worker', zh: '无工作节点' },
};
