import { language } from './preferences.js';
import en from './lang/en.js';
import zh from './lang/zh.js';

const messages = language === 'zh' ? zh : en;

/** Returns a message with {names} filled in. A key that ends in a value from a later release shows that value. */
export function t(key, values = {}) {
  const message = messages[key] ?? key.split('.').pop();
  return message.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
