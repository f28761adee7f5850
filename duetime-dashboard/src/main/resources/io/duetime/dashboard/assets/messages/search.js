export default {
  'task.details': { en: 'Details', zh: '详情' },
  'task.error': { en: 'Last error', zh: '最近一次错误' },
  'task.headers': { en: 'Headers', zh: '头信息' },
  'task.dueAt': { en: 'Due', zh: '到期时间' },
  'task.expires': { en: 'Expires', zh: '过期时间' },
  'task.successor': { en: 'Successor due', zh: '后继任务到期' },
  'task.lostWorkers': { en: 'Lost workers', zh: '节点失联次数' },
  'task.gone': { en: 'This task is not stored', zh: '该任务已不在存储中' },
  'task.goneHint': { en: 'It has completed, or was cancelled or deleted.', zh: '它已完成，或已被取消、删除。' },
  'search.title': { en: 'Tasks with this id', zh: '按 ID 查找' },
  'empty.search': { en: 'No task has this id', zh: '没有这个 ID 的任务' },
  'emptyHint.search': {
    en: 'The id must match exactly, and a task in a group is found only with its group’s name. A completed task is found only while its type keeps it.',
    zh: 'ID 必须完全一致。已完成的任务只在保留期内可以查到。分组中的任务需同时填写分组名称。',
  },
  'search.group': { en: 'Look in a group', zh: '在分组中查找' },
};
