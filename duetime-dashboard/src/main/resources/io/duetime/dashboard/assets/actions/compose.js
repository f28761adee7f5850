// Schedules a task from the page: a new one, or a corrected copy of a dead one.
import { post, session } from '../api.js';
import { ask, failureToast, field, Objection, toast } from '../dialog.js';
import { h } from '../dom.js';
import { now } from '../format.js';
import { t } from '../i18n.js';
import { inGroup } from '../parts/group.js';
import { go } from '../router.js';
import { changeDead } from './dead.js';
import { moreOptions, payloadFields, priorityField, textField, typeFields } from './form.js';
import { timeField, zone } from './time.js';

export function newTaskAction(types, type) {
  const label = t('compose.new');
  return types.length > 0 && { symbol: 'add', label, onclick: () => compose({ title: label, first: typeFields(types, type) }) };
}

/** Where payloads are hidden there is nothing to correct. */
export function copyTaskAction(dead) {
  const label = t('compose.copy');
  const onclick = () => compose({
    title: label,
    subject: inGroup(dead.id, dead.group),
    text: t('compose.copyHint'),
    last: h('label.inline', h('input', { type: 'checkbox', name: 'deleteDead' }), t('compose.deleteDead')),
  }, dead);
  return !session.payloadsHidden && { symbol: 'edit', label, onclick };
}

function compose({ first, last, ...words }, original = {}) {
  const payload = payloadFields(original.payload);
  const headers = headerFields(original.headers);
  ask({
    ...words,
    fields: [
      first,
      // The id of an occurrence is Duetime's own, and cannot be given to another task.
      textField(t('compose.id'), 'id', { value: original.schedule == null && original.id }),
      payload.fields,
      timeField(t('compose.at', { zone }), 'at'),
      moreOptions(priorityField(original.priority), headers.field),
      last,
    ],
    confirm: t('compose.confirm'),
    action: async (form) => {
      const at = form.at ? new Date(form.at) : null;
      if (at && at < now()) throw new Objection(t('compose.past'));
      const place = { type: original.type ?? form.type, group: original.group ?? (form.group?.trim() || null) };
      const { id, outcome } = await post('tasks', {
        ...place,
        ...payload.read(form),
        id: form.id === original.id ? form.id : form.id.trim() || null,
        at: at?.toISOString(),
        priority: Number(form.priority) || null,
        headers: headers.read(),
      });
      if (outcome === 'exists') throw new Objection(t('compose.exists'));
      toast('good', t('compose.done'), inGroup(id, place.group));
      // The copy is stored, so a failure here must not keep the dialog open for a second one.
      if (form.deleteDead) await changeDead('delete', original.type, [original.deadKey], new Map()).catch(failureToast);
      go('task', { ...place, id });
    },
  });
}

function headerFields(stored = {}) {
  const area = h('textarea', { rows: 2, spellcheck: 'false' }, Object.entries(stored).map((header) => header.join(': ')).join('\n'));
  const asShown = area.value;
  const parse = (line) => {
    const [, name, value] = line.match(/^\s*([^:：\s][^:：]*?)\s*[:：]\s*(.*?)\s*$/) ?? [];
    if (!name) throw new Objection(t('compose.badHeader', { line }));
    return [name, value];
  };
  return {
    field: field(t('compose.headers'), area),
    read: () => (area.value === asShown ? stored : Object.fromEntries(area.value.split('\n').filter((line) => line.trim()).map(parse))),
  };
}
