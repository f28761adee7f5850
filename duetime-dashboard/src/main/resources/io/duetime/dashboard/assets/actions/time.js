import { field } from '../dialog.js';
import { h } from '../dom.js';
import { DAY, HOUR, MINUTE, now, period } from '../format.js';
import { t } from '../i18n.js';
import { button } from '../widgets.js';

const PRESETS = [5 * MINUTE, HOUR, 6 * HOUR, DAY];

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Formats a time for a datetime-local input. */
export function local(millis) {
  const offset = new Date(millis).getTimezoneOffset() * MINUTE;
  return new Date(millis - offset).toISOString().slice(0, 19);
}

/** A dialog's field for a time in the browser's zone, with presets. One that has no initial time may stay empty. */
export function timeField(label, name, initial) {
  const value = initial && local(Date.parse(initial));
  const input = h('input', { type: 'datetime-local', name, step: 1, required: initial != null, value });
  const presets = PRESETS.map((delay) => button({
    label: t('time.in', { span: period(delay) }),
    onclick: () => (input.value = local(now() + delay)),
  }));
  return [field(label, input), h('.presets', presets)];
}
