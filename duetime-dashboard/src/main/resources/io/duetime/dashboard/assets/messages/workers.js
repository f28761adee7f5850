export default {
  'workers.hint': {
    en: 'The processes that run tasks, and their busy slots as they last reported.',
    zh: '运行任务的进程，以及最近一次上报的槽位占用。',
  },
  'workers.alive': { en: 'Alive', zh: '在线' },
  'workers.stuck': { en: '{n} stuck', zh: '{n} 个卡住' },
  'workers.times': { en: 'Started {started} · reported {seen}', zh: '启动：{started} · 上报：{seen}' },
  'empty.workers': { en: 'No worker is alive', zh: '没有在线的工作节点' },
  'emptyHint.workers': { en: 'Tasks are kept, and wait until one starts.', zh: '任务会保留，等到有节点启动后再运行。' },

  'workers.lost': { en: 'Lost', zh: '已失联' },
  'workers.lostLately': { en: 'Workers lost in the last hour: {n}', zh: '近一小时有 {n} 个节点失联' },
  'workers.lostTitle': { en: 'Lost in the last hour', zh: '近一小时内失联' },
  'workers.lostHint': {
    en: 'They fell silent without stopping: killed, frozen, or cut off from Redis.',
    zh: '它们未正常停止便不再上报：可能被强制结束、卡死或连不上 Redis。',
  },
  'workers.lostBanner': { en: 'This worker has stopped reporting', zh: '该节点已停止上报' },
  'workers.lostBannerHint': {
    en: 'Once their leases have run out, any live worker of their type runs its tasks again.',
    zh: '租约到期后，同类型的任一在线节点会重新运行它的任务。',
  },
  'workers.process': {
    en: '{host} · process {processId} · Duetime {version}',
    zh: '{host} · 进程 {processId} · Duetime {version}',
  },
  'workers.oldRelease': { en: 'Release 0.1.0 does not report its host', zh: '0.1.0 版不上报主机信息' },
  'workers.host': { en: 'Host', zh: '主机' },
  'workers.processId': { en: 'Process id', zh: '进程号' },
  'workers.version': { en: 'Duetime version', zh: 'Duetime 版本' },
  'workers.seen': { en: 'Last report', zh: '最近上报' },
  'workers.slots': { en: 'Busy slots', zh: '槽位占用' },
  'workers.tasks': { en: 'Tasks that it holds', zh: '持有的任务' },
  'workers.noTasks': { en: 'It holds no task.', zh: '它没有持有任务。' },
  'workers.incomplete': {
    en: 'It may hold more: a type cannot be read, or too many tasks are running to look through.',
    zh: '它可能还持有其他任务：有类型无法读取，或运行中的任务太多，未能全部查看。',
  },
  'workers.runsFor': { en: 'running for {span}', zh: '已运行 {span}' },
  'workers.stack': { en: 'Stack trace', zh: '堆栈' },
  'workers.unnamedStuck': {
    en: 'Stuck handlers that its report does not name: {n}',
    zh: '另有 {n} 个卡住的处理器未在上报中列出',
  },
  'workers.unknown': { en: 'This worker is not listed', zh: '该节点不在列表中' },
  'workers.unknownHint': {
    en: 'A worker that stops is forgotten at once, and a lost one after an hour.',
    zh: '正常停止的节点会立即移除，失联的节点在一小时后移除。',
  },

  'workers.noSlots': { en: 'No task handlers', zh: '没有任务处理器' },
};
