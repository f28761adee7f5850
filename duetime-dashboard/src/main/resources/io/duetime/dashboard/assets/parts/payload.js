import { session } from '../api.js';
import { h } from '../dom.js';
import { size } from '../format.js';
import { t } from '../i18n.js';
import { card, muted, NONE } from '../widgets.js';

const MAX_LAID_OUT_CHARS = 50_000;
const MAX_INDENT = 20;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s{}[\],:]+/g;

export function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Indents JSON by its tokens. What JSON.parse makes of it is never shown, since that rounds large numbers. */
function layOut(text) {
  const tokens = text.match(JSON_TOKEN);
  let depth = 0;
  const newLine = (change) => `\n${'  '.repeat(Math.min((depth += change), MAX_INDENT))}`;
  return tokens.map((token, i) => {
    if (token === '{' || token === '[') return token + newLine(1);
    if (token === '}' || token === ']') return newLine(-1) + token;
    if (token === ',') return token + newLine(0);
    if (token === ':') return ': ';
    if (tokens[i + 1] === ':') return h('span.accent', token);
    return h(token.startsWith('"') ? 'span.good' : 'span.warn', token);
  });
}

function content(payload) {
  if (session.payloadsHidden) return h('p.note', t('payload.hidden'));
  if (payload.bytes === 0) return h('p.note', t('payload.none'));
  return payloadText(payload);
}

/** Shows a payload or a result. */
export function payloadText({ text, base64 }) {
  if (text == null) return h('pre', { tabindex: 0 }, base64);
  return h('pre', { tabindex: 0 }, text.length <= MAX_LAID_OUT_CHARS && isJson(text) ? layOut(text) : text);
}

export function payloadCard(payload) {
  const note = payload.base64 ? t('payload.binary', { size: size(payload.bytes) }) : size(payload.bytes);
  return card(t('column.payload'), muted(note), content(payload));
}

export function payloadPreview({ bytes, text }) {
  if (bytes === 0) return muted(NONE);
  return text == null ? muted(size(bytes)) : h('code.clip', text);
}
