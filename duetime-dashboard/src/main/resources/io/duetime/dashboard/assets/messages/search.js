export default {
  'task.details': { en: 'Details', zh: '详情' },
  'task.error': { en: 'Last error', zh: '最近一次错误' },
  'task.headers': { en: 'Headers', zh: '头信息' },
  'task.dueAt': { en: 'Due', zh: '到期时间' },
  'task.expires': { en: 'Expires', zh: '过期时间' },
  'task.successor': { en: 'Successor due', zh: '后继任务到期' },
  'task.lostWorkers': { en: 'Lost workers', zh: '节点失联次数' },
  'search.title': { en: 'Tasks with this id', zh: '按 ID 查找' },
  'search.group': { en: 'Look in a group', zh: '在分组中查找' },

  'task.gone': { en: 'Nothing is stored under this id', zh: '该 ID 下没有存储任何记录' },
  'task.goneHint': {
    en: 'That alone does not tell whether a task has ended or never existed.',
    zh: '仅凭这一点无法判断任务是已结束，还是从未存在。',
  },
  'task.ended': {
    en: 'The task is no longer stored. What is known of it is below.',
    zh: '该任务已不在存储中，已知的情况见下方。',
  },
  'task.otherDeaths': { en: 'Among the dead with this id', zh: '该 ID 的死信任务' },
  'empty.search': { en: 'Nothing is known of this id', zh: '没有找到这个 ID 的任何记录' },
  'emptyHint.search': {
    en: 'The id must match exactly. A task may still have had it: see below.',
    zh: 'ID 必须完全一致。未找到不代表从未存在，见下方说明。',
  },
  'search.fromHistory': { en: 'Known from its history', zh: '来自任务历史' },
  'search.fromRuns': { en: 'Known from the recent runs', zh: '来自最近的运行记录' },
  'search.gone': { en: 'No longer stored', zh: '已不在存储中' },
  'search.lastRun': { en: 'Its last known run: {outcome}', zh: '已知的最后一次运行：{outcome}' },

  'reach.title': { en: 'What cannot be known here', zh: '这里无法得知的情况' },
  'reach.more': { en: 'and {n} more', zh: '等（另有 {n} 个）' },
  'reach.unreadable': {
    en: 'Could not be read, and so were not searched: {types}.',
    zh: '以下类型无法读取，未查找：{types}。',
  },
  'reach.noHistory': {
    en: 'No history is kept for {types}. There, a task that completed or was cancelled soon looks like one that never existed. keepHistory changes that.',
    zh: '以下类型未保留历史：{types}。其中已完成或已取消的任务，很快就与从未存在的任务无法区分。可通过 keepHistory 开启。',
  },
  'reach.history': {
    en: 'History goes back at most {span}, and not to before it was turned on, for {types}.',
    zh: '以下类型的历史最多保留 {span}，且不含开启之前的记录：{types}。',
  },
  'reach.dropped': {
    en: 'In {type}, an id whose last event was no later than {time} may have been dropped.',
    zh: '在 {type} 中，最后一个事件不晚于 {time} 的 ID 可能已被清理。',
  },
  'reach.groups': {
    en: 'A task in a group may be found only with its group’s name in {types}.',
    zh: '在以下类型中，分组内的任务可能需要填写分组名称才能找到：{types}。',
  },
  'reach.dead': {
    en: 'Earlier deaths of an id were sought only among the latest 10,000 of {types}.',
    zh: '以下类型只在最新的 10,000 个死信中查找了该 ID 更早的死信：{types}。',
  },
  'reach.audit': { en: 'Look in the audit log for what was done to it here', zh: '在审计日志中查看对它执行过的操作' },
};
