export default {
  'reason.failed': { en: 'Attempts spent', zh: '重试耗尽' },
  'reason.gave_up': { en: 'Gave up', zh: '主动放弃' },
  'reason.worker_lost': { en: 'Workers lost', zh: '节点多次失联' },
  'reason.expired': { en: 'Expired', zh: '已过期' },
  'reason.unreadable': { en: 'Unreadable', zh: '无法读取' },

  'dead.title': { en: 'Dead tasks', zh: '死信任务' },
  'dead.hint': {
    en: 'They will not run again unless you replay them. Latest first.',
    zh: '除非手动重放，否则不会再运行。最新的在前。',
  },
  'dead.selectPage': { en: 'Select this page', zh: '全选本页' },
  'dead.selected': { en: '{n} selected', zh: '已选 {n} 个' },
  'empty.dead': { en: 'No dead tasks', zh: '没有死信任务' },
  'emptyHint.dead': {
    en: 'A task that fails for good lies here with its error.',
    zh: '最终失败的任务会连同错误信息显示在这里。',
  },

  'action.replay': { en: 'Replay', zh: '重放' },
  'action.replayAll': { en: 'Replay all', zh: '全部重放' },
  'action.delete': { en: 'Delete', zh: '删除' },
  'action.deleteAll': { en: 'Delete all', zh: '全部删除' },
  'replay.all': { en: 'Replay all dead tasks ({n})?', zh: '重放全部 {n} 个死信任务？' },
  'replay.hint': {
    en: 'They all become due now, with fresh attempts. Any whose id is in use stay among the dead.',
    zh: '它们会立即到期，尝试次数重新计算。ID 已被占用的任务仍留在死信中。',
  },
  'delete.one': { en: 'Delete this dead task?', zh: '删除这个死信任务？' },
  'delete.many': { en: 'Delete {n} dead tasks?', zh: '删除 {n} 个死信任务？' },
  'delete.all': { en: 'Delete all dead tasks ({n})?', zh: '删除全部 {n} 个死信任务？' },

  'doneDead.replayed': { en: 'Replayed: {n}', zh: '已重放 {n} 个' },
  'doneDead.deleted': { en: 'Deleted: {n}', zh: '已删除 {n} 个' },
  'doneDead.exists': { en: 'Left among the dead, since the id is in use: {n}', zh: '{n} 个因 ID 已被占用而未重放' },
  'doneDead.not_found': { en: 'No longer among the dead: {n}', zh: '{n} 个已不在死信中' },
};
