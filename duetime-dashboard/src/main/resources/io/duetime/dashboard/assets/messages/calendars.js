export default {
  'nav.calendars': { en: 'Calendars', zh: '工作日历' },
  'column.calendar': { en: 'Calendar', zh: '日历' },

  'calendar.hint': {
    en: 'Which days are workdays, for the schedules that go by them.',
    zh: '规定哪些日子是工作日，供定时计划使用。',
  },
  'calendar.empty': { en: 'No calendars', zh: '没有工作日历' },
  'calendar.emptyHint': {
    en: 'A calendar lets schedules skip holidays and fire on make-up workdays.',
    zh: '工作日历让定时计划跳过节假日，并在补班日运行。',
  },
  'calendar.week': { en: 'Usual week', zh: '每周工作日' },
  'calendar.holidays': { en: 'Holidays', zh: '节假日' },
  'calendar.workdays': { en: 'Make-up workdays', zh: '补班日' },
  'calendar.coversUntil': { en: 'Covers until', zh: '覆盖至' },
  'calendar.coversUntilField': {
    en: 'Covers until (by default, the end of the last listed year)',
    zh: '覆盖至（默认为所列最后一年的年底）',
  },
  'calendar.changedAt': { en: 'Last changed', zh: '最近修改' },
  'calendar.file': {
    en: 'Add the dates of an iCalendar file or a list',
    zh: '加入 iCalendar 文件或日期列表中的日期',
  },
  'calendar.add': { en: 'Add calendar', zh: '添加日历' },
  'calendar.edit': { en: 'Edit', zh: '编辑' },
  'calendar.putHint': { en: 'Its schedules follow these dates from now on.', zh: '使用它的定时计划从现在起按这些日期运行。' },
  'calendar.declaredHint': {
    en: 'A worker declares this calendar, and will undo a change made here.',
    zh: '有工作节点声明了这个日历，它会撤销在此所做的更改。',
  },
  'calendar.saved': { en: 'The calendar is saved.', zh: '日历已保存。' },
  'calendar.removeTitle': { en: 'Remove this calendar?', zh: '移除这个日历？' },
  'calendar.removeHint': {
    en: 'Its schedules will not fire until it is put again.',
    zh: '重新添加之前，使用它的定时计划不会运行。',
  },
  'calendar.removed': { en: 'The calendar is removed.', zh: '日历已移除。' },
  'calendar.onWorkdays': { en: '{times}, on workdays of {calendar}', zh: '{times}，限 {calendar} 的工作日' },
  'calendar.onDayOff': { en: 'On a day off', zh: '遇休息日' },
  'calendar.warning': { en: 'It may not fire as meant', zh: '可能不会按预期运行' },
  'dayOff.skip': { en: 'Does not fire', zh: '不运行' },
  'dayOff.next_workday': { en: 'Moves to the next workday', zh: '顺延至下一个工作日' },
  'dayOff.previous_workday': { en: 'Moves to the previous workday', zh: '提前至上一个工作日' },

  'calendarState.in_force': { en: 'In force', zh: '生效中' },
  'calendarState.running_out': { en: 'Dates run out soon', zh: '日期即将用完' },
  'calendarState.run_out': { en: 'Dates have run out', zh: '日期已用完' },
  'calendarState.missing': { en: 'Calendar missing', zh: '缺少日历' },
  'calendarState.unreadable': { en: 'Unreadable', zh: '无法读取' },
  'calendarState.no_next_time': { en: 'No time on a workday', zh: '没有落在工作日的时间' },

  'calendarHint.running_out': { en: 'Add the dates of the next year.', zh: '请添加下一年的日期。' },
  'calendarHint.run_out': {
    en: 'Its schedules go by the usual week, and so fire on holidays. Add the dates of this year.',
    zh: '定时计划只按每周工作日运行，节假日也会运行。请添加今年的日期。',
  },
  'calendarHint.missing': { en: 'Its schedules do not fire until it is added.', zh: '添加之前，使用它的定时计划不会运行。' },
  'calendarHint.unreadable': {
    en: 'It is damaged or from a later release. Its schedules do not fire until it is saved anew.',
    zh: '它已损坏或来自更新的版本。重新保存之前，使用它的定时计划不会运行。',
  },

  'calendar.exists': { en: 'A calendar has this name already. Open it to edit it.', zh: '已有同名日历，请打开它进行编辑。' },
  'calendar.changedMeanwhile': {
    en: 'Someone has changed this calendar meanwhile. Go back to see how it stands.',
    zh: '此日历刚被他人修改，请返回查看最新内容。',
  },
};
