import audit from './messages/audit.js';
import batches from './messages/batches.js';
import calendars from './messages/calendars.js';
import common from './messages/common.js';
import cron from './messages/cron.js';
import dead from './messages/dead.js';
import forms from './messages/forms.js';
import groups from './messages/groups.js';
import history from './messages/history.js';
import refusals from './messages/refusals.js';
import schedules from './messages/schedules.js';
import search from './messages/search.js';
import tasks from './messages/tasks.js';
import types from './messages/types.js';
import workers from './messages/workers.js';
import { language } from './preferences.js';

const messages = {
  ...audit,
  ...batches,
  ...calendars,
  ...common,
  ...cron,
  ...dead,
  ...forms,
  ...groups,
  ...history,
  ...refusals,
  ...schedules,
  ...search,
  ...tasks,
  ...types,
  ...workers,
};

export const hasMessage = (key) => key in messages;

/** Returns a message with {names} filled in. A key that ends in a value from a later release shows that value. */
export function t(key, values = {}) {
  const message = messages[key]?.[language] ?? key.split('.').pop();
  return message.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
