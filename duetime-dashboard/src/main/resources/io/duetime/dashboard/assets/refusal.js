import { hasMessage, t } from './i18n.js';
import { language } from './preferences.js';

function named(kind, name) {
  const key = `${kind}.${name}`.replaceAll(' ', '_');
  return hasMessage(key) ? t(key) : name;
}

/** Says why a call failed, in the viewer's language. For a reason without a message, it quotes the server. */
export function refusal({ reason, values = {}, message: detail }) {
  if (!hasMessage(`refusal.${reason}`)) return language === 'en' || !detail ? detail : t('refusal.other', { detail });
  const text = t(`refusal.${reason}`, { ...values, field: named('field', values.field), what: named('thing', values.what) });
  return values.line ? t('refusal.onLine', { line: values.line, text }) : text;
}
