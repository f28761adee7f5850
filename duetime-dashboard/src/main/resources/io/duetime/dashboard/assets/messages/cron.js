// What is wrong with a cron expression.
export default {
  'field.second': { en: 'Second', zh: '秒' },
  'field.minute': { en: 'Minute', zh: '分' },
  'field.hour': { en: 'Hour', zh: '时' },
  'field.day_of_month': { en: 'Day of month', zh: '日' },
  'field.month': { en: 'Month', zh: '月' },
  'field.day_of_week': { en: 'Day of week', zh: '星期' },
  'field.year': { en: 'Year', zh: '年' },
  'refusal.cron_field_count': {
    en: 'A cron expression has 5 fields (Unix), 6 (Spring) or 7 (Quartz), as in 0 30 2 * * *. This one has {n}.',
    zh: 'Cron 表达式应有 5 个（Unix）、6 个（Spring）或 7 个（Quartz）字段，如 0 30 2 * * *，当前为 {n} 个。',
  },
  'refusal.cron_space': { en: 'Leave out the space beside the comma.', zh: '请去掉逗号旁边的空格。' },
  'refusal.cron_macro': { en: 'After @, write one of {names}.', zh: '以 @ 开头时，只能是以下之一：{names}。' },
  'refusal.cron_never': { en: 'No such day ever comes, so it would never fire.', zh: '不存在这样的日期，因此永远不会触发。' },
  'refusal.cron_ambiguous': {
    en: 'Spring and Quartz read the day of week “{text}” differently. List the days by name, as in MON,FRI.',
    zh: 'Spring 和 Quartz 对星期“{text}”的理解不同。请用名称列出，如 MON,FRI。',
  },
  'refusal.cron_both_days': {
    en: 'With 7 fields, the day of month or the day of week must be ?.',
    zh: '使用 7 个字段时，“日”和“星期”之一必须是 ?。',
  },
  'refusal.cron_empty_item': { en: '{field}: its list has an empty item.', zh: '{field}：列表中有空项。' },
  'refusal.cron_step': {
    en: '{field}: the step {text} is not between 1 and {max}. For other periods, choose an interval.',
    zh: '{field}：步长 {text} 不在 1 到 {max} 之间。其他周期请改用固定间隔。',
  },
  'refusal.cron_range': { en: '{field}: {text} is not between {min} and {max}.', zh: '{field}：{text} 不在 {min} 到 {max} 之间。' },
  'refusal.cron_item': {
    en: '{field}: “{text}” is not valid here. Write a value, a list like 1,3, a range like 1-5 or a step like */2.',
    zh: '{field}：“{text}”在此处无效。请填写数值、列表（如 1,3）、范围（如 1-5）或步长（如 */2）。',
  },
};
