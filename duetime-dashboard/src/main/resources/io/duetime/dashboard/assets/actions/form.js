// Fields that the dialogs for a task and for a schedule share.
import { field, Objection } from '../dialog.js';
import { h } from '../dom.js';
import { t } from '../i18n.js';
import { isJson } from '../parts/payload.js';

/** Options are [value, label]. */
export function choiceField(label, name, options, chosen) {
  return field(label, h('select', { name }, options.map(([value, text]) => h('option', { value, selected: value === chosen }, text))));
}

export const textField = (label, name, more = {}) => field(label, h('input', { name, autocomplete: 'off', spellcheck: 'false', ...more }));

export const priorityField = (value = 0) => textField(t('column.priority'), 'priority', { type: 'number', min: 0, max: 9, value });

/** Hides a part of a form, and leaves its fields out of what the form checks and sends. */
export function showIf(fieldset, isShown) {
  fieldset.hidden = !isShown;
  fieldset.disabled = !isShown;
}

/** A choice of the type, and a field for the group while that type has groups. */
export function typeFields(types, chosen) {
  const type = choiceField(t('column.type'), 'type', types.map(({ name }) => [name, name]), chosen);
  const group = h('fieldset', textField(t('form.group'), 'group'));
  const update = () => showIf(group, types[type.querySelector('select').selectedIndex].groups != null);
  type.addEventListener('change', update);
  update();
  return [type, group];
}

function formatOf({ text, base64 }) {
  if (base64 != null) return 'base64';
  return text == null || isJson(text) ? 'json' : 'text';
}

function checkBase64(text) {
  if (!/^[A-Za-z\d+/\s]*[=\s]*$/.test(text)) throw new Objection(t('form.notBase64'));
  return text;
}

/**
 * Returns the fields for a payload, and read(form), which gives it as the API takes it. JSON goes as the text that was
 * typed, since parsing would round its large numbers.
 */
export function payloadFields(stored = {}) {
  const area = h('textarea', { name: 'payload', rows: 5, spellcheck: 'false' }, stored.text ?? stored.base64);
  const asShown = area.value;
  const formats = [['json', 'JSON'], ['text', t('form.text')], ['base64', 'Base64']];
  return {
    fields: [field(t('column.payload'), area), choiceField(t('form.format'), 'format', formats, formatOf(stored))],
    isChanged: ({ format }) => area.value !== asShown || format !== formatOf(stored),
    read({ format }) {
      if (format === 'base64') return { payloadBase64: checkBase64(area.value) };
      if (format === 'json' && !isJson(area.value)) throw new Objection(t('form.notJson'));
      // A text area changes line ends, which an untouched payload must keep.
      return { payloadText: area.value === asShown ? stored.text ?? area.value : area.value };
    },
  };
}

export const moreOptions = (...fields) => h('details', h('summary', t('form.more')), h('.form', fields));
