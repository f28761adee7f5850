export default {
  'workers.hint': {
    en: 'Live workers and their busy slots, as they last reported.',
    zh: '在线的工作节点，以及最近一次上报的槽位占用。',
  },
  'workers.alive': { en: 'Alive', zh: '在线' },
  'workers.stuck': { en: '{n} stuck', zh: '{n} 个卡住' },
  'workers.times': { en: 'Started {started} · reported {seen}', zh: '启动：{started} · 上报：{seen}' },
  'empty.workers': { en: 'No worker is alive', zh: '没有在线的工作节点' },
  'emptyHint.workers': { en: 'Tasks are kept, and wait until one starts.', zh: '任务会保留，等到有节点启动后再运行。' },
};
